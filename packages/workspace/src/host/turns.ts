export type InTurn = <Result>(action: () => Promise<Result>) => Promise<Result>;

/** A queue: each action starts when those before it have ended, however they ended. */
export function takeTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (action) => {
    const result = last.then(action);
    last = result.catch(() => {});
    return result;
  };
}

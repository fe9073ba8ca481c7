import pLimit from 'p-limit';

/** Starts nothing new after a failure or an interruption, and leaves nothing running. Only a failure is thrown. */
export async function forEachConcurrently<Item>(
  items: readonly Item[],
  { concurrency, signal }: { concurrency: number; signal?: AbortSignal },
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  await pLimit(concurrency).map(items, async (item) => {
    try {
      if (!signal?.aborted && failures.length === 0) await work(item);
    } catch (error) {
      if (!signal?.aborted) failures.push(error);
    }
  });
  if (failures.length > 0) throw failures[0];
}

/** As `Promise.all`, but nothing is left running when the first failure is thrown. */
export async function finishAll(work: readonly Promise<unknown>[]): Promise<void> {
  const failures: unknown[] = [];
  await Promise.all(work.map((promise) => promise.catch((error: unknown) => failures.push(error))));
  if (failures.length > 0) throw failures[0];
}

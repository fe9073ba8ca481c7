import { SwarphError, messageOf, quote } from '@swarph/base';
import { git } from '@swarph/workspace';

const FETCH_IT_ALL = 'Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.';

/** The commit at which HEAD left `ref`, in the repository that holds `cwd`. */
export async function mergeBase(ref: string, cwd: string): Promise<string> {
  const ask = async (...args: string[]): Promise<string> => (await git(args, { cwd })).trim();
  const refuse = (fault: string, cause: unknown): never => {
    throw new SwarphError(`--changed-since: ${fault}`, { cause });
  };

  const shallow = await ask('rev-parse', '--is-shallow-repository').catch((error) => refuse(messageOf(error), error));
  const lacks = (what: string, advice: string) => (error: unknown) =>
    refuse(
      shallow === 'true' ? `this shallow clone has no ${what}. ${FETCH_IT_ALL}` : `there is no ${what}. ${advice}`,
      error,
    );
  const commit = await ask('rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`).catch(
    lacks(`commit called ${quote(ref)}`, 'Check the name, or fetch it.'),
  );
  return ask('merge-base', commit, 'HEAD').catch(
    lacks(`history in common between HEAD and ${quote(ref)}`, 'Name the branch that this one came from.'),
  );
}

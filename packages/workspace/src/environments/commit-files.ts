import { parse as parseToml } from 'smol-toml';
import type { Source } from '../checkout/repository.ts';
import { git, splitAtNul } from '../host/git.ts';

/** The files of a commit, read with no checkout. */
export interface CommitFiles {
  /** Each file's object id, by its path. */
  ids: ReadonlyMap<string, string>;
  /** Empty for a file that is not there. */
  read(path: string): Promise<string>;
  /** When any of these files last changed, or with none, when the commit was made. */
  dateOf(paths: readonly string[]): Promise<Date>;
}

export async function openCommitFiles({ path: cwd, commit }: Source): Promise<CommitFiles> {
  const ask = (args: string[]): Promise<string> =>
    git(args, { cwd, isOurs: true, env: { GIT_LITERAL_PATHSPECS: '1' } });
  const entries = splitAtNul(await ask(['ls-tree', '-r', '-z', '--full-tree', commit])).map((entry) =>
    /^\d+ blob (\w+)\t(.*)/s.exec(entry),
  );
  const ids = new Map(entries.flatMap((entry) => (entry ? [[entry[2]!, entry[1]!] as const] : [])));
  return {
    ids,
    read: async (path) => (ids.has(path) ? ask(['cat-file', 'blob', ids.get(path)!]) : ''),
    dateOf: async (paths) =>
      new Date(1000 * Number(await ask(['log', '-1', '--first-parent', '--format=%ct', commit, '--', ...paths]))),
  };
}

/** A file that is absent or broken declares nothing. The install then fails with its tool's own account of the fault. */
export async function readToml(commit: CommitFiles, path: string): Promise<Record<string, unknown>> {
  const text = await commit.read(path);
  try {
    return parseToml(text);
  } catch {
    return {};
  }
}

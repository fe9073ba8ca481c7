import { realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Env, SwarphError, isFolder, quote, swarphHome } from '@swarph/base';
import { type GitOptions, git, splitAtNul, tryGit } from '@swarph/workspace';
import type { KnowledgeStore } from '@swarph/agent';

const SHA1_LENGTH = 40;

/** The user's own repository. Git only ever reads here, and runs none of the programs that its settings name. */
export interface LocalRepository {
  root: string;
  head: string;
  /** The full name of the branch that was checked out, such as `refs/heads/main`. Null on a detached HEAD. */
  branch: string | null;
  store: KnowledgeStore;
  /** For git commands that must go by the user's own ignore rules and settings. */
  asUser: GitOptions;
}

/** The repository that a folder is in. */
export async function findRepository(path: string = '.', env: Env = process.env): Promise<LocalRepository> {
  if (!isFolder(path)) throw new SwarphError(`there is no folder ${path}. Check --path.`);
  const query = ['rev-parse', '--show-toplevel', '--git-common-dir', '--verify', '--quiet', 'HEAD^{commit}'];
  const cwd = realpathSync(path);
  const [root, gitDir, head] = (await tryGit(query, { cwd, isOurs: true })).stdout.toString().split('\n');
  if (!root || !gitDir) throw new SwarphError(`${cwd} is not in a git working tree. Name one with --path.`);
  if (!head) throw new SwarphError(`${root} has no commit yet. Make one first.`);
  if (head.length > SHA1_LENGTH) throw new SwarphError(`${root} names its objects by SHA-256, and swarph needs SHA-1.`);

  // Linked worktrees share a git folder, and so their knowledge.
  const shared = realpathSync(resolve(cwd, gitDir));
  const store = { home: await swarphHome(env), repository: basename(shared) === '.git' ? dirname(shared) : shared };
  const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = env;
  const asUser = { cwd: root, env: { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_OPTIONAL_LOCKS: '0' } };
  const { stdout: branch } = await tryGit(['symbolic-ref', '--quiet', 'HEAD'], { cwd, isOurs: true });
  return { root, head, branch: branch.toString().trim() || null, store, asUser };
}

/** Where the repository's branch is now, whatever is checked out. Null once the branch is gone. */
export async function findBranchTip({ root, branch }: LocalRepository): Promise<string | null> {
  if (branch === null) return null;
  const { stdout } = await tryGit(['rev-parse', '--verify', '--quiet', branch], { cwd: root, isOurs: true });
  return stdout.toString().trim() || null;
}

export async function hasUncommittedWork({ asUser }: LocalRepository): Promise<boolean> {
  return (await git(['status', '--porcelain', '--untracked-files=normal'], asUser)) !== '';
}

/** Where HEAD left `ref`, so that what has happened on `ref` since is not taken for the change's doing. */
export async function forkPoint({ root, head }: LocalRepository, ref: string): Promise<string> {
  const { exitCode, stdout } = await tryGit(['merge-base', '--end-of-options', ref, head], { cwd: root, isOurs: true });
  if (exitCode === 0) return stdout.toString().trim();
  const fault = exitCode === 1 ? 'shares no history with HEAD' : 'is no branch, tag or commit of this repository';
  throw new SwarphError(`--base ${quote(ref)} ${fault}. In a shallow clone, fetch it with its history.`);
}

export async function pathsAt({ root }: Pick<LocalRepository, 'root'>, commit: string): Promise<string[]> {
  return splitAtNul(await git(['ls-tree', '-r', '-z', '--name-only', commit], { cwd: root, isOurs: true }));
}

// The branch that a swarm merges into. It lies in a git folder of our own, which borrows the user's objects.
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { SwarphError, hashOf, quote, requireOutput } from '@swarph/base';
import { DIFF_AS_BINARY, type GitOptions, git, initRepository, splitAtNul, tryGit } from '@swarph/workspace';
import type { Revision } from '../context.ts';
import type { LocalRepository } from '../local-repository.ts';
import { type MergedTree, mergeTrees } from './merge-trees.ts';

const BRANCH = 'refs/heads/main';
export const GOAL_TRAILER = 'Swarph-Goal';

export interface IntegrationBranch {
  tip(): Promise<string>;
  advanceTo(commit: string): Promise<void>;
  /** The tip as it was when this was first asked, so that a resumed run goes on from the same files. */
  pinTip(name: string): Promise<string>;
  unpinAll(): Promise<void>;
  /** A hash of the commit's files, but for one. */
  hashFiles(commit: string, except: string): Promise<string>;
  /** Makes a commit of the patch, on no branch yet. Undefined if it does not apply. */
  commitPatch(parent: string, patch: string): Promise<string | undefined>;
  /** Makes a commit on `onto` of what `commit` changed, on no branch yet. It may hold conflicts. */
  rebase(commit: string, onto: string, message?: string): Promise<Omit<MergedTree, 'tree'> & { commit: string }>;
  /** Makes a commit that holds both the tip and the user's `head`. Undefined on a conflict. */
  commitMerge(head: string): Promise<string | undefined>;
  /** Every change is written as binary, which keeps the bytes of any file. */
  diff(from: string, to: string): Promise<string>;
  /** As the user's own commit with a patch, so that set-up, which has the network, never runs what a model wrote. */
  revisionOf(commit: string, head: string): Promise<Revision>;
  /** Writes the commits that `head` lacks, and says whether there are any. */
  writeBundle(file: string, head: string): Promise<boolean>;
  /** Whether the commit is one that this branch has been at. */
  holds(commit: string): Promise<boolean>;
  gitDir: string;
}

/** The commits that merged goals in a history, by the goal's key. The newest counts. */
export async function findMergedGoals(gitDir: string, commit: string): Promise<Map<string, string>> {
  const format = `--format=%H %(trailers:key=${GOAL_TRAILER},valueonly,separator=%x20)`;
  const log = await git(['log', '--reverse', `--grep=^${GOAL_TRAILER}: `, format, commit, '--'], {
    cwd: gitDir,
    isOurs: true,
  });
  const commits = log.split('\n').map((line) => line.split(' '));
  return new Map(commits.flatMap(([id, ...keys]) => keys.map((key) => [key, id!])));
}

export async function openIntegrationBranch(
  gitDir: string,
  { root, head }: LocalRepository,
): Promise<IntegrationBranch> {
  const own: GitOptions = { cwd: gitDir, isOurs: true, env: { GIT_DIR: gitDir } };
  const ask = async (args: string[], options = own): Promise<string> => (await git(args, options)).trim();
  const succeeds = async (args: string[], options = own): Promise<boolean> =>
    (await tryGit(args, options)).exitCode === 0;
  const tip = (): Promise<string> => ask(['rev-parse', BRANCH]);
  async function advanceTo(commit: string): Promise<void> {
    await ask(['update-ref', BRANCH, commit]);
  }

  if (!existsSync(join(gitDir, BRANCH))) {
    const inUsers = async (name: string): Promise<string> =>
      resolve(root, await ask(['rev-parse', '--git-path', name], { cwd: root, isOurs: true }));
    await initRepository(gitDir);
    writeFileSync(join(gitDir, 'objects/info/alternates'), `${await inUsers('objects')}\n`);
    if (existsSync(await inUsers('shallow'))) copyFileSync(await inUsers('shallow'), join(gitDir, 'shallow'));
    await advanceTo(head);
  }

  const commitTree = (tree: string, parents: string[], message = 'Try a change'): Promise<string> =>
    ask(['commit-tree', ...parents.flatMap((parent) => ['-p', parent]), tree], { ...own, stdin: message });

  async function commitPatch(parent: string, patch: string): Promise<string | undefined> {
    const index = join(gitDir, `index-${crypto.randomUUID()}`);
    const staging = { ...own, env: { ...own.env, GIT_INDEX_FILE: index } };
    try {
      await ask(['read-tree', parent], staging);
      const apply = ['apply', '--cached', '--3way', '--whitespace=nowarn'];
      if (patch.length > 0 && !(await succeeds(apply, { ...staging, stdin: patch }))) return undefined;
      return await commitTree(await ask(['write-tree'], staging), [parent]);
    } finally {
      rmSync(index, { force: true });
    }
  }

  const diff = (from: string, to: string): Promise<string> =>
    git(['diff', '--binary', '--no-renames', from, to, '--'], { ...own, config: DIFF_AS_BINARY });

  return {
    gitDir,
    tip,
    advanceTo,
    diff,
    async pinTip(name) {
      const ref = `refs/pinned/${name}`;
      if (!existsSync(join(gitDir, ref))) await ask(['update-ref', ref, BRANCH]);
      return ask(['rev-parse', ref]);
    },
    unpinAll: async () => rmSync(join(gitDir, 'refs/pinned'), { recursive: true, force: true }),
    async hashFiles(commit, except) {
      const entries = splitAtNul(await git(['ls-tree', '-r', '-z', commit], own));
      return hashOf(entries.filter((entry) => !entry.endsWith(`\t${posix.normalize(except)}`)).join('\0'));
    },
    commitPatch,
    async rebase(commit, onto, message) {
      const { tree, ...conflicts } = await mergeTrees(own, { base: `${commit}^`, ours: onto, theirs: commit });
      return { ...conflicts, commit: await commitTree(tree, [onto], message) };
    },
    async commitMerge(theirs) {
      const ours = await tip();
      const base = await ask(['merge-base', ours, theirs]);
      if (base === ours || base === theirs) return base === ours ? theirs : ours;
      const { tree, marked, unmerged } = await mergeTrees(own, { base, ours, theirs });
      if (marked.length + unmerged.length > 0) return undefined;
      return commitTree(tree, [ours, theirs], `Merge ${theirs.slice(0, 8)}`);
    },
    async revisionOf(commit, theirs) {
      const base = await ask(['merge-base', commit, theirs]);
      return { commit: base, basePatch: await diff(base, commit) };
    },
    async writeBundle(file, theirs) {
      if ((await ask(['rev-list', '--count', BRANCH, `^${theirs}`])) === '0') return false;
      mkdirSync(dirname(file), { recursive: true });
      await ask(['bundle', 'create', '--quiet', file, BRANCH, `^${theirs}`]);
      return true;
    },
    holds: (commit) => succeeds(['merge-base', '--is-ancestor', commit, BRANCH]),
  };
}

/** Refuses a name that git would, and a branch that an earlier run of this swarm did not make. */
export async function checkBranchName(
  { root, head }: LocalRepository,
  name: string,
  branch: IntegrationBranch,
): Promise<void> {
  const inUsers = { cwd: root, isOurs: true };
  if (/^-|^HEAD$/.test(name) || (await tryGit(['check-ref-format', `refs/heads/${name}`], inUsers)).exitCode !== 0) {
    throw new SwarphError(`--branch ${quote(name)} is not a name that git takes.`);
  }
  const commit = (await tryGit(['rev-parse', '--verify', '--quiet', `refs/heads/${name}`], inUsers)).stdout
    .toString()
    .trim();
  if (commit === '') return;
  const isUsers = (await tryGit(['merge-base', '--is-ancestor', commit, head], inUsers)).exitCode === 0;
  if (isUsers || !(await branch.holds(commit)))
    throw new SwarphError(
      `the branch ${quote(name)} exists already. Give --branch a new name, or go back to the commit that its swarm started from.`,
    );
}

/** The one write to the user's repository. Git refuses it if that would lose a commit, or move a branch in use. */
export async function addBranch({ root }: LocalRepository, name: string, bundle: string): Promise<void> {
  const fetch = [
    'fetch',
    '--quiet',
    '--no-tags',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
    bundle,
    `${BRANCH}:refs/heads/${name}`,
  ];
  requireOutput(await tryGit(fetch, { cwd: root }), `cannot write the branch ${quote(name)}`);
}

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type GitOptions, git, tryGit } from '@swarph/workspace';
import { type Tree, openStoredTree } from '@swarph/agent';
import type { RepositoryContext } from '../context.ts';
import { checkoutConfigIn, settingsOf, stageWorkingTree } from './working-tree.ts';

/**
 * A git folder of our own, in which states of the repository are stored and compared. Doing that in the user's would
 * write to its index and objects. A state is the id of a tree, or of a commit.
 */
export interface StateStore {
  emptyState(): Promise<string>;
  workingState(): Promise<string>;
  patched(state: string, patch: string): Promise<string>;
  /** To be read. */
  diff(from: string, to: string): Promise<string>;
  /** To be applied: every file goes as binary, so that its bytes survive, whatever their encoding. */
  exactPatch(from: string, to: string): Promise<string>;
  treeOf(state: string): Tree;
  /** Changes the user's files, all or none, and not their index. Gives git's complaint if the patch does not fit. */
  applyToWorkingTree(patch: string): Promise<string | undefined>;
}

export async function withStateStore<Result>(
  context: RepositoryContext,
  commits: readonly string[],
  work: (states: StateStore) => Promise<Result>,
): Promise<Result> {
  const gitDir = mkdtempSync(join(tmpdir(), 'swarph-review-'));
  try {
    const ours = { cwd: gitDir, isOurs: true, signal: context.options.signal };
    await git(['init', '--quiet', '--bare', '--template='], ours);
    mkdirSync(join(gitDir, 'info'));
    // Or a change could hide itself from its review, by marking its files as binary.
    writeFileSync(join(gitDir, 'info/attributes'), '* diff=plain\n');
    const flags = ['--quiet', '--no-tags', '--update-shallow', '--depth=1'];
    await git(['fetch', ...flags, '--', context.repository.root, ...new Set(commits)], ours);
    return await work(openStateStore(context, ours));
  } finally {
    rmSync(gitDir, { recursive: true, force: true });
  }
}

function openStateStore(context: RepositoryContext, ours: GitOptions): StateStore {
  const { root } = context.repository;
  const overUsersFiles = { ...ours, cwd: root, env: { GIT_DIR: ours.cwd, GIT_WORK_TREE: root } };
  const writeTree = async (): Promise<string> => (await git(['write-tree'], ours)).trim();
  const compare = ['diff-tree', '-r', '--patch'];
  return {
    emptyState: async () => (await git(['mktree'], ours)).trim(),
    async workingState() {
      await stageWorkingTree(context, overUsersFiles);
      return writeTree();
    },
    async patched(state, patch) {
      await git(['read-tree', state], ours);
      await git(['apply', '--cached', '--whitespace=nowarn'], { ...ours, stdin: patch });
      return writeTree();
    },
    diff: (from, to) =>
      git([...compare, '--find-renames', from, to], { ...ours, config: { 'core.quotePath': 'false' } }),
    exactPatch: (from, to) =>
      git([...compare, '--binary', '--no-renames', from, to], { ...ours, config: { 'diff.plain.binary': 'true' } }),
    treeOf: (state) => openStoredTree(state, ours),
    async applyToWorkingTree(patch) {
      const options = {
        ...overUsersFiles,
        config: checkoutConfigIn(await settingsOf(context.repository)),
        stdin: patch,
      };
      const { exitCode, stderr } = await tryGit(['apply', '--whitespace=nowarn'], options);
      return exitCode === 0 ? undefined : stderr.trim();
    },
  };
}

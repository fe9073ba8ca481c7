// Splits a commit into its fix and its tests.
import { findProductCode, openStoredTree } from '@swarph/agent';
import { type GitOptions, type PatchFile, git, languagesOf, parsePatchFiles, tryGit } from '@swarph/workspace';

export interface Revisions {
  base: string;
  commit: string;
}

export interface ChangedFile {
  path: string;
  isNew: boolean;
  /** After the commit. */
  lines: string[];
  /** Indexes into `lines`: those that were added. */
  added: number[];
  /** As `added`, with the places where lines were removed. */
  touched: number[];
}

export interface Change {
  patch: string;
  testPatch: string;
  fix: ChangedFile[];
  tests: ChangedFile[];
}

export interface SortedPaths {
  testPaths: string[];
  fixPaths: string[];
  /** Those of `fixPaths` whose own tests changed too. */
  inlineTestPaths: string[];
}

/** Whatever the user's git settings are. */
const PLAIN_DIFF = ['diff', '--no-renames', '--no-color', '--unified=3', '--src-prefix=a/', '--dst-prefix=b/'];

export const inRepository = (cwd: string): GitOptions => ({ cwd, isOurs: true, env: { GIT_LITERAL_PATHSPECS: '1' } });

/** Empty where the commit has no such file. */
export async function readAt(root: string, commit: string, path: string): Promise<string> {
  return (await tryGit(['cat-file', 'blob', `${commit}:${path}`], inRepository(root))).stdout.toString();
}

const inlineTestsOf = (path: string) => languagesOf([path])[0]?.inlineTests;

export async function changesInlineTests(root: string, { base, commit }: Revisions, path: string): Promise<boolean> {
  const block = inlineTestsOf(path)?.block;
  if (!block) return false;
  const [before, after] = await Promise.all(
    [base, commit].map(async (each) => (await readAt(root, each, path)).match(block)),
  );
  return Boolean(after) && String(before) !== String(after);
}

/** The changed files that are named or placed like tests, but that the product imports. */
export async function findChangedProductCode(root: string, { base, commit }: Revisions): Promise<Set<string>> {
  const diff = await git([...PLAIN_DIFF, base, commit, '--'], inRepository(root));
  return findProductCode(openStoredTree(commit, inRepository(root)), parsePatchFiles(diff));
}

export async function splitChange(root: string, candidate: Revisions & SortedPaths): Promise<Change> {
  const change: Change = {
    patch: '',
    testPatch: await diffOfPaths(root, candidate, candidate.testPaths),
    fix: [],
    tests: [],
  };
  const read = (path: string): Promise<string> => readAt(root, candidate.commit, path);
  for (const file of parsePatchFiles(change.testPatch)) change.tests.push(describeFile(file, await read(file.path)));

  for (const file of parsePatchFiles(await diffOfPaths(root, candidate, candidate.fixPaths))) {
    const text = await read(file.path);
    const whole = describeFile(file, text);
    if (!candidate.inlineTestPaths.includes(file.path)) {
      change.patch += file.text;
      change.fix.push(whole);
      continue;
    }
    // Grading puts back every file of the test patch, so tests that share a file with the fix travel in another.
    const { block, hiddenPathFor } = inlineTestsOf(file.path)!;
    const inTests = indexesOfLines(text, block);
    const part = (areTests: boolean): ChangedFile => ({
      ...whole,
      added: whole.added.filter((index) => inTests.has(index) === areTests),
      touched: whole.touched.filter((index) => inTests.has(index) === areTests),
    });
    change.testPatch += diffAdding(hiddenPathFor(file.path), text.match(block)!.join('\n\n'));
    change.tests.push(part(true));
    change.patch += withoutHunksIn(file, inTests);
    change.fix.push(part(false));
  }
  return change;
}

async function diffOfPaths(root: string, { base, commit }: Revisions, paths: readonly string[]): Promise<string> {
  return paths.length === 0 ? '' : git([...PLAIN_DIFF, '--binary', base, commit, '--', ...paths], inRepository(root));
}

const hunksOf = (diff: string): string[] => diff.split(/^(?=@@ -)/m).slice(1);

function listTouched(hunk: string): number[] {
  const [header = '', ...lines] = hunk.split('\n');
  let index = Number(/\+(\d+)/.exec(header)![1]) - 1;
  const touched: number[] = [];
  for (const line of lines) {
    if (/^[+-].*\S/.test(line)) touched.push(index);
    if (/^[+ ]/.test(line)) index += 1;
  }
  return touched;
}

function describeFile({ path, status, added, isBinary, text: diff }: PatchFile, text: string): ChangedFile {
  return {
    path,
    isNew: status === 'added',
    lines: isBinary ? [] : text.split(/\r?\n/),
    added: added.map(({ line }) => line - 1),
    touched: hunksOf(diff).flatMap(listTouched),
  };
}

function indexesOfLines(text: string, pattern: RegExp): Set<number> {
  const indexes = [...text.matchAll(pattern)].flatMap(({ index, 0: found }) => {
    const first = text.slice(0, index).split('\n').length - 1;
    return found.split('\n').map((_line, offset) => first + offset);
  });
  return new Set(indexes);
}

function withoutHunksIn({ text }: PatchFile, indexes: ReadonlySet<number>): string {
  const kept = hunksOf(text).filter((hunk) => listTouched(hunk).some((index) => !indexes.has(index)));
  return kept.length === 0 ? '' : text.slice(0, text.search(/^@@ -/m)) + kept.join('');
}

function diffAdding(path: string, text: string): string {
  const lines = text.split('\n').map((line) => `+${line}\n`);
  const header = `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n`;
  return `${header}@@ -0,0 +1,${lines.length} @@\n${lines.join('')}`;
}

// Chooses the test files that grade a commit, and the commands that run them.
import { posix } from 'node:path';
import { isRunnerConfig, isTestPath } from '@swarph/agent';
import { type CommitFiles, type Runner, foldersAbove, languagesOf } from '@swarph/workspace';
import type { SortedPaths } from './changed-files.ts';
import { isSourceFile } from './history.ts';

const NAMED_AS_TEST = /(^|[._-])(unit)?(tests?|spec)[._-]/;
const SUPPORT =
  /(^|\/)_*(fixtures?|support|helpers?|mocks?|snapshots|testdata|node_modules)_*\/|\.d\.[cm]?ts$|\.test-d\./;

export interface TestPlan {
  /** The commit's own test files. */
  own: string[];
  /** The rest of the suite, nearest to the commit first. */
  others: string[];
  runners: Runner[];
}

/** Files that hold tests, and not helpers or data. Where most have "test" in their names, the others are helpers. */
function listTestModules(commit: CommitFiles, isOfLanguage: (path: string) => boolean): string[] {
  const files = [...commit.ids.keys()].filter(
    (path) => isOfLanguage(path) && isTestPath(path) && !isRunnerConfig(path) && !SUPPORT.test(path),
  );
  const named = files.filter((path) => NAMED_AS_TEST.test(posix.basename(path)));
  const folders = new Set(named.map((path) => posix.dirname(path)));
  const besideNamed = files.filter((path) => folders.has(posix.dirname(path)));
  return named.length * 2 >= besideNamed.length && named.length > 0 ? named : files;
}

/** `commit` is the one with the tests. Grading puts back the files that it runs, so none may be `productCode`. */
export async function planTests(
  commit: CommitFiles,
  paths: SortedPaths,
  productCode: ReadonlySet<string>,
  testCommand: string | undefined,
): Promise<TestPlan> {
  const { testPaths, fixPaths, inlineTestPaths } = paths;
  const changedCode = [...testPaths.filter(isSourceFile), ...inlineTestPaths];
  // A commit may change only a test's data. With a command of the user's, such files may be the tests themselves.
  const otherwise = testCommand === undefined ? fixPaths.filter(isSourceFile) : testPaths;
  const code = changedCode.length > 0 ? changedCode : otherwise;
  const [language] = languagesOf(code);
  const extensions = new Set(code.map((path) => posix.extname(path)));
  const isOfLanguage = (path: string): boolean =>
    language?.sourceFile.test(path) ?? extensions.has(posix.extname(path));
  const modules = listTestModules(commit, (path) => isOfLanguage(path) && !productCode.has(path));

  const changed = modules.filter((path) => testPaths.includes(path));
  const own = changed.length + inlineTestPaths.length > 0 ? changed : findUsers(modules, testPaths);
  const near = [...own, ...fixPaths];
  const others = modules
    .filter((path) => !own.includes(path))
    .map((path) => ({ path, closeness: Math.max(...near.map((other) => closenessOf(path, other))) }))
    .sort((a, b) => b.closeness - a.closeness)
    .map(({ path }) => path);

  if (testCommand !== undefined)
    return { own, others, runners: ['tap', 'junit'].map((parser) => ({ command: testCommand, parser })) };
  const tested = [...own, ...inlineTestPaths];
  const runners =
    language && tested.length > 0
      ? await language.listRunners(commit, { own: tested, suite: [...tested, ...others] })
      : [];
  return { own, others, runners };
}

/** For a commit that changes only data or snapshots: the tests of the same name, or else of the nearest folder. */
function findUsers(modules: readonly string[], data: readonly string[]): string[] {
  const namesakes = modules.filter((module) =>
    data.some((path) => posix.basename(path).startsWith(posix.basename(module))),
  );
  if (namesakes.length > 0 || data.length === 0) return namesakes;
  const inFolders = foldersAbove(data[0]!).map((folder) =>
    modules.filter((module) => posix.dirname(module) === folder),
  );
  return inFolders.find(({ length }) => length > 0) ?? [...modules];
}

/** How many words two paths share. */
function closenessOf(a: string, b: string): number {
  const words = new Set(a.split(/[/._-]/));
  return new Set(b.split(/[/._-]/).filter((word) => words.has(word))).size;
}

export async function knowsRunner(commit: CommitFiles): Promise<boolean> {
  const paths = [...commit.ids.keys()];
  for (const language of languagesOf(paths)) {
    const isOfLanguage = (path: string): boolean => language.sourceFile.test(path);
    const suite = language.inlineTests ? paths.filter(isOfLanguage) : listTestModules(commit, isOfLanguage);
    const onePerFolder = new Map(suite.map((path) => [posix.dirname(path), path]));
    for (const path of onePerFolder.values())
      if ((await language.listRunners(commit, { own: [path], suite: [path] })).length > 0) return true;
  }
  return false;
}

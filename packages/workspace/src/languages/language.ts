import { posix } from 'node:path';
import type { Builder } from '../environments/builder.ts';
import type { CommitFiles } from '../environments/commit-files.ts';

/** All that swarph knows of one language: how to install a project's dependencies, and how to run its tests. */
export interface Language {
  /** For messages. */
  runnerNames: string[];
  sourceFile: RegExp;
  /** Undefined where the commit declares nothing to install. */
  planBuild(commit: CommitFiles): Promise<Builder | undefined>;
  /** The ways to run a change's tests, the likeliest first. */
  listRunners(commit: CommitFiles, tests: TestFiles): Promise<Runner[]>;
  /** Only where tests are inside the source files, as in Rust. */
  inlineTests?: InlineTests;
}

export interface TestFiles {
  /** Those that the change is about. There is at least one. */
  own: readonly string[];
  /** All of this language, with `own`. */
  suite: readonly string[];
}

export interface Runner {
  /** Takes test files where it says `{files}`. With none, it runs all. */
  command: string;
  /** The name of the log format that it prints. */
  parser: string;
  /** Where it cannot run every test file. */
  canRun?: (path: string) => boolean;
}

export interface InlineTests {
  /** Matches each block of tests in a source file, as whole lines. */
  block: RegExp;
  /** Holds every `hiddenPathFor`. */
  hiddenFolder: string;
  /** Where hidden blocks are kept. The runner puts them in place of the source file's own. */
  hiddenPathFor: (path: string) => string;
}

/** From the path's own folder up to `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}

/** The nearest folder that holds all the paths, and a file of this name. */
export function findProjectFolder(commit: CommitFiles, manifest: string, paths: readonly string[]): string | undefined {
  return foldersAbove(paths[0]!).find(
    (folder) =>
      commit.ids.has(posix.join(folder, manifest)) && paths.every((path) => foldersAbove(path).includes(folder)),
  );
}

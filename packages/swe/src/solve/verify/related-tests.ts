import { posix } from 'node:path';
import { isTestPath } from '@swarph/agent';
import { MEGABYTE } from '@swarph/base';
import { type Workspace, splitAtNul } from '@swarph/workspace';

/** A whole suite can take an hour. */
const MOST_FILES = 3;
/** Tells a test module from the fixtures and helpers around it. */
const TEST_MODULE = /(^|\/)((unit)?test_[^/]*|tests|[^/]*_test)\.py$|[.-](test|spec)\.[cm]?[jt]sx?$/;
const TEST_AFFIX = /^(unit)?tests?_|_tests?$|[.-](test|spec)$/;

export async function listTestModules(workspace: Workspace): Promise<string[]> {
  const { output } = await workspace.exec('git ls-files -z', { timeoutMs: 60_000, maxOutputBytes: 32 * MEGABYTE });
  return splitAtNul(output).filter(isTestPath);
}

/** The test modules that are named after the files that a fix changes. */
export function chooseRelated(files: readonly string[], changed: readonly string[]): string[] {
  return files
    .filter((file) => TEST_MODULE.test(file) && isTestPath(file))
    .map((file) => ({ file, score: Math.max(0, ...changed.map((source) => closeness(source, file))) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FILES)
    .map(({ file }) => file);
}

/** The module's own name counts most, then each folder above it by half as much. The top package is in every path. */
function closeness(source: string, test: string): number {
  const testNames = namesIn(test).map((name) => name.replace(TEST_AFFIX, ''));
  const sourceNames = namesIn(source).filter((name) => name !== '__init__');
  const distinctiveNames = sourceNames.length > 1 ? sourceNames.slice(1) : sourceNames;
  return distinctiveNames
    .reverse()
    .reduce((score, name, depth) => score + (testNames.includes(name) ? 2 ** -depth : 0), 0);
}

function namesIn(path: string): string[] {
  const { dir, name } = posix.parse(path);
  return [...dir.split('/').filter(Boolean), name];
}

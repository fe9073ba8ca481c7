import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { requireOutput } from '@swarph/base';
import { filesUnder } from '../host/folders.ts';
import { git, joinWithNul, splitAtNul, tryGit } from '../host/git.ts';
import type { Baseline } from '../sandbox.ts';
import { ignoreRulesFolder, inBaseline, leftoversFile } from './baseline.ts';

export interface ChangeOptions {
  /** Counts new files that are tools' caches, or that the base's `.gitignore` files name. */
  includeIgnored?: boolean;
}

export interface Changes {
  /** Files of the base that were edited or deleted. */
  altered: string[];
  created: string[];
  /** New files that the base's `.gitignore` files keep out of `created`. Tools' caches are not listed. */
  ignored: string[];
}

/** What running tests leaves behind, in repositories that forgot to ignore it. */
const CACHES = [
  '__pycache__/',
  '*.py[co]',
  '*.egg-info/',
  '.pytest_cache/',
  '.mypy_cache/',
  '.ruff_cache/',
  '.hypothesis/',
  '.tox/',
  '.coverage',
  '.coverage.*',
  'node_modules/',
  '.DS_Store',
];

/** Git tells a file's change time only to the second, so until then it must not remember any file as unchanged. */
const SETTLING_MS = 1100;

/** What differs from the base as opened. Files that setup left never count. */
export async function findChanges(baseline: Baseline, { includeIgnored }: ChangeOptions): Promise<Changes> {
  const [altered, added] = await Promise.all([alteredFiles(baseline), createdFiles(baseline, includeIgnored)]);
  const ignored = includeIgnored ? new Set<string>() : await matchIgnoreRules(baseline, added);
  return { altered, created: added.filter((path) => !ignored.has(path)), ignored: [...ignored] };
}

/** Of these paths, those that can never be in a patch: the base ignores them and does not track them. */
export async function findIgnored(baseline: Baseline, paths: readonly string[]): Promise<Set<string>> {
  const ignored = await matchIgnoreRules(baseline, paths);
  if (ignored.size === 0) return ignored;
  for (const tracked of splitAtNul(await git(['ls-files', '-z'], inBaseline(baseline)))) ignored.delete(tracked);
  return ignored;
}

async function alteredFiles(baseline: Baseline): Promise<string[]> {
  const env = { GIT_OPTIONAL_LOCKS: Date.now() - baseline.openedAt > SETTLING_MS ? '1' : '0' };
  const args = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no', '--ignore-submodules=all'];
  const entries = splitAtNul(await git(args, inBaseline(baseline, { env })));
  // An entry is `XY path`, where Y compares the file with the index.
  return entries.filter((entry) => entry[1] !== ' ').map((entry) => entry.slice(3));
}

async function createdFiles(baseline: Baseline, includeIgnored = false): Promise<string[]> {
  const caches = includeIgnored ? [] : CACHES.map((pattern) => `--exclude=${pattern}`);
  const args = ['ls-files', '-z', '--others', `--exclude-from=${leftoversFile(baseline)}`, ...caches];
  const listed = splitAtNul(await git(args, inBaseline(baseline)));
  // Git stops at a folder that has a `.git` of its own.
  return listed.flatMap((path) => (path.endsWith('/') ? filesUnder(baseline.tree, path) : [path]));
}

/** Goes by the base's rules, so that a file cannot be hidden by adding it to `.gitignore`. */
async function matchIgnoreRules(baseline: Baseline, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const caches = join(baseline.gitDir, 'caches');
  writeFileSync(caches, CACHES.join('\n'));
  // `./` keeps a leading colon from being read as pathspec magic.
  const stdin = joinWithNul(paths.map((path) => `./${path}`));
  const rules = inBaseline(
    { ...baseline, tree: ignoreRulesFolder(baseline) },
    { stdin, config: { 'core.excludesFile': caches } },
  );
  const result = await tryGit(['check-ignore', '--no-index', '-z', '--stdin'], rules);
  if (result.exitCode === 1) return new Set();
  const ignored = splitAtNul(requireOutput(result, 'git check-ignore failed').toString());
  return new Set(ignored.map((path) => path.slice('./'.length)));
}

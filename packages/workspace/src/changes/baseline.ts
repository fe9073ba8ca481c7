import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyFolder, statInside } from '../host/folders.ts';
import { type GitOptions, git, splitAtNul } from '../host/git.ts';
import type { Baseline } from '../sandbox.ts';

/** A command can leave a named pipe where git expects a file, and git would wait on it for ever. */
const GIT_TIMEOUT_MS = 300_000;

/** Patterns for the untracked files that were there at the start. */
export const leftoversFile = ({ gitDir }: Baseline): string => join(gitDir, 'leftovers');

/** A tree that holds only the base's `.gitignore` files. */
export const ignoreRulesFolder = ({ gitDir }: Baseline): string => join(gitDir, 'ignore-rules');

export function inBaseline({ tree, gitDir }: Baseline, options: Partial<GitOptions> = {}): GitOptions {
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: tree, ...options.env };
  return { cwd: tree, isOurs: true, timeoutMs: GIT_TIMEOUT_MS, ...options, env };
}

/** For a checkout whose `.git` swarph made, and no command has touched. */
export async function baselineOfCheckout(tree: string, gitDir: string): Promise<Baseline> {
  await copyFolder(join(tree, '.git'), gitDir);
  return recordSurroundings({ tree, gitDir, openedAt: Date.now() });
}

/** Whether there is a file or a link at this path, which is all that git can hold. */
export function isStorable(tree: string, path: string): boolean {
  const stats = statInside(tree, path);
  return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
}

async function recordSurroundings(baseline: Baseline): Promise<Baseline> {
  const [leftovers, ignoreFiles] = await Promise.all([
    git(['ls-files', '-z', '--others', '--directory', '--no-empty-directory'], inBaseline(baseline)),
    git(['ls-files', '-z', '--', ':(glob)**/.gitignore'], inBaseline(baseline)),
  ]);
  writeFileSync(leftoversFile(baseline), splitAtNul(leftovers).map(asIgnoreLine).join(''));
  mkdirSync(ignoreRulesFolder(baseline));
  const prefix = `--prefix=${ignoreRulesFolder(baseline)}/`;
  if (ignoreFiles) await git(['checkout-index', prefix, '-z', '--stdin'], inBaseline(baseline, { stdin: ignoreFiles }));
  return baseline;
}

const GLOB_CHARACTER = /[\\*?[ ]/g;

const asIgnoreLine = (path: string): string => `/${path.replace(GLOB_CHARACTER, '\\$&').replace(/[\r\n]/g, '?')}\n`;

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, alreadyThere, readTextFile } from '@swarph/base';
import { type PlannedFile, checkPath } from './planned-file.ts';
import { MAX_DOT_ENV_MEGABYTES, isTrackedByGit } from './read-dot-env.ts';

/** Why this text cannot be saved as a key, if it cannot. */
export function keyFault(key: string): string | undefined {
  return /[^!-~]|["'`#]/.test(key) ? 'A key has no spaces, quotes, # or non-ASCII letters. Copy it again.' : undefined;
}

/** The changes that keep a key in `.env` and out of git, in the order to make them. Other lines stay as they are. */
export function planKey(folder: string, variable: string, key: string, force: boolean | undefined): PlannedFile[] {
  const fault = keyFault(key);
  if (fault) throw new SwarphError(fault);
  const lines = linesOf(folder, '.env');
  if (isTrackedByGit(join(folder, '.env'))) {
    throw new SwarphError('git tracks .env, so a key there would be committed. Run "git rm --cached .env" first.');
  }
  const assignment = new RegExp(`^\\s*(?:export\\s+)?${variable}\\s*=(.*)`);
  if (!force && lines.some((line) => assignment.exec(line)?.[1]?.trim())) {
    throw alreadyThere(`.env already holds ${variable}`);
  }
  const kept = lines.filter((line) => !assignment.test(line));
  return [...planIgnore(folder), { path: '.env', content: textOf([...kept, `${variable}=${key}`]), isSecret: true }];
}

function planIgnore(folder: string): PlannedFile[] {
  const lines = linesOf(folder, '.gitignore');
  // Git obeys the last line that matches, and a later `!` line may bring the file back.
  const lastWord = lines.findLast((line) => /^(!|\/?\.env\s*$)/.test(line));
  const isIgnored = lastWord !== undefined && !lastWord.startsWith('!');
  return isIgnored ? [] : [{ path: '.gitignore', content: textOf([...lines, '.env']) }];
}

function linesOf(folder: string, path: string): string[] {
  checkPath(folder, path, true);
  const file = join(folder, path);
  const text = existsSync(file) ? readTextFile(file, MAX_DOT_ENV_MEGABYTES) : '';
  return text ? text.replace(/\n$/, '').split('\n') : [];
}

const textOf = (lines: string[]): string => `${lines.join('\n')}\n`;

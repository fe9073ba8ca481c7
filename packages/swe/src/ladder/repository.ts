import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { SwarphError, codeOf, messageOf } from '@swarph/base';
import type { Files } from './read-task.ts';

/** A fixed name and time give a task the same commit hash everywhere. */
const COMMITTER = 'swarph ladder <> 1767225600 +0000';

/** Makes a bare repository with one parentless commit on each of the branches. */
export function createRepository(path: string, branches: Record<string, Files>): void {
  git(path, ['init', '--bare', '--quiet', '--template=', '--initial-branch=main']);
  const commits = Object.entries(branches).map(([branch, files]) => commitCommand(branch, files));
  git(path, ['fast-import', '--quiet'], commits.join(''));
}

export function commitOf(path: string, branch: string): string {
  return git(path, ['rev-parse', branch]).trim();
}

export function diffBetween(path: string, from: string, to: string): string {
  return git(path, ['diff-tree', '--patch', from, to]);
}

/** In the format of git-fast-import(1). */
function commitCommand(branch: string, files: Files): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const changes = Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`);
  return `commit refs/heads/${branch}\ncommitter ${COMMITTER}\n${data('Initial commit\n')}${changes.join('')}`;
}

function git(path: string, args: string[], input?: string): string {
  // None of the user's settings: they could change the hash function or the look of a diff.
  const env = { PATH: process.env.PATH, GIT_DIR: path, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  try {
    return execFileSync('git', args, { env, input, encoding: 'utf8', stdio: 'pipe' });
  } catch (cause) {
    const reason = codeOf(cause) === 'ENOENT' ? 'git is not on PATH. Install it' : messageOf(cause).trim();
    throw new SwarphError(`cannot build the ladder's repositories: ${reason}`, { cause });
  }
}

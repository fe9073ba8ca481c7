import { type Stats, lstatSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { requireOutput, runProcess } from '@swarph/base';

/** Copies what is in `from` into `to`, with links as links and times kept. `cp` is several times quicker than Node. */
export async function copyFolder(from: string, to: string): Promise<void> {
  requireOutput(await runProcess('cp', ['-RPp', `${from}/.`, to]), `cannot copy ${from} to ${to}`);
}

/** Copies the folders themselves, with one process for all. */
export async function copyFoldersInto(folders: readonly string[], to: string): Promise<void> {
  if (folders.length === 0) return;
  requireOutput(await runProcess('cp', ['-RPp', ...folders, `${to}/`]), `cannot copy folders to ${to}`);
}

export async function removeFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return rm(path, { recursive: true, force: true });
  if ((await runProcess('rm', ['-rf', path])).exitCode === 0) return;
  // Test suites leave folders that their owner may not write to.
  await runProcess('chmod', ['-R', 'u+rwX', path]);
  requireOutput(await runProcess('rm', ['-rf', path]), `cannot remove ${path}`);
}

/** Files and links under `root/folder`, as paths from `root`. No link is followed, and no `.git` entered. */
export function filesUnder(root: string, folder: string = ''): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.toLowerCase() === '.git') return [];
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesUnder(root, path);
    return entry.isFile() || entry.isSymbolicLink() ? [path] : [];
  });
}

/** What is at `root/path`, if the way there leads through real folders alone. */
export function statInside(root: string, path: string): Stats | undefined {
  let stats = lstatSync(root, { throwIfNoEntry: false });
  let place = root;
  for (const part of path.split('/')) {
    if (!stats?.isDirectory() || part === '..') return undefined;
    place = join(place, part);
    stats = lstatSync(place, { throwIfNoEntry: false });
  }
  return stats;
}

export const isWithin = (folder: string, path: string): boolean => path === folder || path.startsWith(folder + sep);

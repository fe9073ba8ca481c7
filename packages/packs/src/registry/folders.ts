import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { SwarphError, fileError, isFolder, shippedPath } from '@swarph/base';

export const DEFAULT_PACKS_DIR = 'packs';

/** The user's registry if there is one, then the packs that ship with swarph. */
export function registryFolders(packsDir?: string): string[] {
  if (packsDir !== undefined && !isFolder(packsDir)) throw new SwarphError(`--packs-dir ${packsDir}: no such folder`);
  const own = packsDir ?? DEFAULT_PACKS_DIR;
  const shipped = shippedPath('packs');
  if (!isFolder(own)) return [shipped];
  return realpathSync(own) === realpathSync(shipped) ? [own] : [own, shipped];
}

export function packFilesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => /^[^.].*\.json$/is.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

/** Where a pack's recorded replies are kept, whether or not it has any. */
export function repliesPathOf(packFile: string): string {
  return join(dirname(packFile), 'replies', `${basename(packFile, extname(packFile))}.jsonl`);
}

/** Where the critic's recorded readings of a pack are kept. */
export function criticLedgerOf(packFile: string): string {
  return repliesPathOf(packFile).replace(/\.jsonl$/, '.critic.jsonl');
}

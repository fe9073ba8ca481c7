import { existsSync } from 'node:fs';
import { SwarphError, isFolder } from '@swarph/base';
import type { Pack } from '@swarph/engine';
import { validPackIn } from '../load-pack.ts';
import { packFileOf, readPackFile } from '../pack-file.ts';
import { packFilesIn, registryFolders } from './folders.ts';

/** A file as it is, or the file of a theme in the registry. */
export async function resolvePack(fileOrTheme: string, packsDir?: string): Promise<string> {
  const isPath = /\.json$|^\.{0,2}\//i.test(fileOrTheme) || (existsSync(fileOrTheme) && !isFolder(fileOrTheme));
  if (isPath) return fileOrTheme;
  const { findByTheme } = await openRegistry();
  return findByTheme(fileOrTheme, packsDir);
}

/** The packs that files, folders and themes refer to. With none named, those of the nearest registry. */
export async function packFilesAt(targets: readonly string[], packsDir?: string): Promise<string[]> {
  const files: string[][] = [];
  for (const target of targets.length > 0 ? targets : registryFolders(packsDir).slice(0, 1)) {
    const found = isFolder(target) ? packFilesIn(target) : [await resolvePack(target, packsDir)];
    if (found.length === 0)
      throw new SwarphError(`${target} holds no .json file. Name a pack, or the folder that holds it.`);
    files.push(found);
  }
  return files.flat();
}

/** Loaded on demand, with slugify's tables: validating a file needs none of it. */
export function openRegistry(): Promise<typeof import('./registry.ts')> {
  return import('./registry.ts');
}

/** Reads a pack from a file, or by its theme from the registry. One that fails the schema gate is refused. */
export async function loadPack(pack: string | Pack, options: { packsDir?: string } = {}): Promise<Pack> {
  return validPackIn(
    typeof pack === 'string' ? readPackFile(await resolvePack(pack, options.packsDir)) : packFileOf(pack),
  );
}

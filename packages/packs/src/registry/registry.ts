import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SwarphError, listSome, messageOf, quote, shippedPath } from '@swarph/base';
import type { TaskType } from '@swarph/engine';
import { validPackIn } from '../load-pack.ts';
import { readPackFile, themeOf } from '../pack-file.ts';
import { packFilesIn, registryFolders, repliesPathOf } from './folders.ts';
import { slugOf, spareSlugOf } from './slug.ts';

export { registryFindings } from './registry-findings.ts';

export type RegistryEntry =
  | {
      file: string;
      theme: string;
      description: string | null;
      tasks: number;
      types: TaskType[];
      has_replies: boolean;
      shipped: boolean;
    }
  | { file: string; error: string };

export function listRegistry(packsDir?: string): RegistryEntry[] {
  return registryFolders(packsDir).flatMap(packFilesIn).map(describePack);
}

function describePack(file: string): RegistryEntry {
  try {
    const { theme, description = null, tasks } = validPackIn(readPackFile(file));
    const types = [...new Set(tasks.map(({ type }) => type))];
    return {
      file,
      theme,
      description,
      tasks: tasks.length,
      types,
      has_replies: existsSync(repliesPathOf(file)),
      shipped: dirname(file) === shippedPath('packs'),
    };
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { file, error: messageOf(error) };
  }
}

/** The file of the pack with this theme, or else of the one whose file has this name. */
export function findByTheme(theme: string, packsDir?: string): string {
  const folders = registryFolders(packsDir);
  for (const folder of folders) {
    const files = packFilesIn(folder);
    const found =
      [...homesFor(theme, folder), ...files].find((file) => holdsTheme(file, theme)) ??
      files.find((file) => basename(file, '.json') === theme.toLowerCase().replaceAll(/[ -]/g, '_'));
    if (found) return found;
  }
  const names = folders.flatMap(packFilesIn).map((file) => basename(file, '.json'));
  throw new SwarphError(`no pack file or theme is called ${quote(theme)}. The registry has: ${listSome(names, 10)}.`);
}

/** Where a pack with this theme belongs: its own earlier file, or else a free name. Never another theme's file. */
export function destinationFor(theme: string, folder: string): { file: string; exists: boolean } {
  const homes = homesFor(theme, folder);
  // A link is never ours to replace: writing would follow it out of the folder.
  const own = homes.find((file) => holdsTheme(file, theme) && lstatSync(file).isFile());
  if (own) return { file: own, exists: true };
  const free = homes.find((file) => !lstatSync(file, { throwIfNoEntry: false }));
  if (free) return { file: free, exists: false };
  throw new SwarphError(`${homes.join(' and ')} both hold something else. Change the theme, or move one of them.`);
}

function homesFor(theme: string, folder: string): string[] {
  return [slugOf(theme), spareSlugOf(theme)].map((slug) => join(folder, `${slug}.json`));
}

function holdsTheme(file: string, theme: string): boolean {
  try {
    return themeOf(readPackFile(file))?.normalize('NFC') === theme.normalize('NFC');
  } catch (error) {
    if (error instanceof SwarphError) return false;
    throw error;
  }
}

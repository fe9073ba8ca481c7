import { existsSync } from 'node:fs';
import { isFolder } from './folders.ts';

/** A file as it is, or the file of a theme in the registry. */
export async function resolvePack(fileOrTheme: string, packsDir?: string): Promise<string> {
  const isPath = /\.json$|^\.{0,2}\//i.test(fileOrTheme) || (existsSync(fileOrTheme) && !isFolder(fileOrTheme));
  if (isPath) return fileOrTheme;
  const { findByTheme } = await openRegistry();
  return findByTheme(fileOrTheme, packsDir);
}

/** Loaded on demand, with slugify's tables: validating a file needs none of it. */
export function openRegistry(): Promise<typeof import('./registry.ts')> {
  return import('./registry.ts');
}

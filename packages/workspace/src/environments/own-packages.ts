// A project's dependencies may depend on the project, and so install a release that already has the fix.
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isRecord } from '@swarph/base';
import { removeFolder, statInside } from '../host/folders.ts';
import { mayBeLaterRelease } from './builder.ts';

export type Manifest = Record<string, unknown>;

/** A manifest in such a folder may borrow the name of someone else's package. */
const SAMPLE_FOLDER = /(^|\/)_*(tests?|fixtures?|examples?|node_modules)_*(\/|$)/;

export interface OwnCopy {
  /** Where it is installed, and the project's folder of that package. Both are paths from the root. */
  copy: string;
  folder: string;
}

/** The copies of the project's packages that are installed under `root`, apart from older releases. */
export function findOwnCopies(root: string, byFolder: ReadonlyMap<string, Manifest>, isLocked: boolean): OwnCopy[] {
  const copiedFromFolders = new Set([...byFolder.values()].flatMap(listFolderDependencies));
  const own = new Map<unknown, string>();
  for (const [folder, { name, private: isPrivate }] of byFolder) {
    const isPublished = folder === '.' || (!isPrivate && !SAMPLE_FOLDER.test(folder));
    if (typeof name === 'string' && (isPublished || copiedFromFolders.has(name))) own.set(name, folder);
  }
  const installed = [...byFolder.keys()].flatMap((folder) => listInstalled(root, join(folder, 'node_modules')));
  return installed.flatMap((copy) => {
    const { name, version } = readInstalled(root, copy);
    const folder = own.get(name);
    if (folder === undefined) return [];
    const mayBeLater = mayBeLaterRelease(String(version), String(byFolder.get(folder)!.version), isLocked);
    return mayBeLater || copiedFromFolders.has(String(name)) ? [{ copy, folder }] : [];
  });
}

export async function replaceWithLink(checkout: string, { copy, folder }: OwnCopy): Promise<void> {
  await removeFolder(join(checkout, copy));
  symlinkSync(relative(dirname(join(checkout, copy)), join(checkout, folder)), join(checkout, copy));
}

/** pnpm and yarn copy a `file:` dependency, as it was at the commit that was built. */
function listFolderDependencies({ dependencies, devDependencies }: Manifest): string[] {
  return [dependencies, devDependencies]
    .flatMap((field) => Object.entries(isRecord(field) ? field : {}))
    .filter(([, range]) => String(range).startsWith('file:'))
    .map(([name]) => name);
}

/** The real folders of packages, nested ones too. pnpm's store has the shape of a scope. */
function listInstalled(checkout: string, modules: string): string[] {
  if (!statInside(checkout, modules)?.isDirectory()) return [];
  return readdirSync(join(checkout, modules), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => {
      const path = join(modules, name);
      const isGroup = name.startsWith('@') || name.startsWith('.');
      return isGroup ? listInstalled(checkout, path) : [path, ...listInstalled(checkout, join(path, 'node_modules'))];
    });
}

function readInstalled(checkout: string, folder: string): Manifest {
  const path = join(folder, 'package.json');
  if (!statInside(checkout, path)?.isFile()) return {};
  try {
    const manifest: unknown = JSON.parse(readFileSync(join(checkout, path), 'utf8'));
    return isRecord(manifest) ? manifest : {};
  } catch {
    // Node cannot load it either.
    return {};
  }
}

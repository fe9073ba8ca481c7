import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { SwarphError, fileError } from '@swarph/base';
import { filesUnder, isWithin } from '../host/folders.ts';
import type { Workspace } from '../sandbox.ts';

/** Copies the checkout's files to a new or empty host folder: no `.git`, and only links to something in the copy. */
export function copyOut(workspace: Workspace, hostDir: string): Promise<void> {
  return workspace.onHost(async ({ tree }) => {
    try {
      mkdirSync(hostDir, { recursive: true });
      if (readdirSync(hostDir).length > 0) throw new SwarphError(`cannot copy the checkout: ${hostDir} is not empty`);
      copyFiles(tree, realpathSync(hostDir));
    } catch (error) {
      throw fileError('write', hostDir, error);
    }
  });
}

function copyFiles(tree: string, copy: string): void {
  const links: string[] = [];
  for (const path of filesUnder(tree)) {
    const [from, to] = [join(tree, path), join(copy, path)];
    mkdirSync(dirname(to), { recursive: true });
    if (lstatSync(from).isSymbolicLink()) links.push(path);
    else copyFileSync(from, to);
  }
  // Where a link leads depends on the other links, so all are made before any is judged.
  for (const path of links) symlinkSync(readlinkSync(join(tree, path)), join(copy, path));
  for (const path of links) if (!leadsInto(copy, path)) rmSync(join(copy, path));
}

function leadsInto(copy: string, link: string): boolean {
  try {
    return isWithin(copy, realpathSync.native(join(copy, link)));
  } catch {
    return false;
  }
}

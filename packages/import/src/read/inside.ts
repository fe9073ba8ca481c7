import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { quote } from '@swarph/base';
import { RowError } from '../diagnostics.ts';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The real path of a file that an imported file names. It could otherwise put any file of the user's into a pack. */
export function findInside(folder: string, path: string): string {
  const full = resolve(folder, path);
  const outside = new RowError(
    `${quote(path)} is outside the imported file's folder, or is a link out of it. Copy it in.`,
  );
  if (!isInside(folder, full)) throw outside;
  if (!existsSync(full)) throw new RowError(`there is no file ${quote(path)} in the imported file's folder.`);
  const real = realpathSync(full);
  if (!isInside(realpathSync(folder), real)) throw outside;
  return real;
}

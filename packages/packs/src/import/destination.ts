import { type Stats, lstatSync } from 'node:fs';
import { SwarphError, fileError } from '@swarph/base';

/** Refuses to write through a link, or over a file unless `mayReplace`. */
export function checkDestination(path: string, mayReplace: boolean | undefined): void {
  let existing: Stats | undefined;
  try {
    existing = lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw fileError('write', path, error);
  }
  if (existing?.isSymbolicLink()) {
    throw new SwarphError(`${path} is a link, and swarph does not write through links. Remove it.`);
  }
  if (existing && !mayReplace) throw new SwarphError(`${path} already exists. Pass --force to replace it.`);
}

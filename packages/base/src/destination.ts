import { type Stats, lstatSync } from 'node:fs';
import { SwarphError, fileError } from './errors.ts';

class Taken extends SwarphError {
  override readonly isRejection = true;
}

/** The refusal to overwrite, which is a rejection for every command. */
export function alreadyThere(what: string): SwarphError {
  return new Taken(`${what}. Pass --force to replace it.`);
}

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
  if (existing && !mayReplace) throw alreadyThere(`${path} already exists`);
}

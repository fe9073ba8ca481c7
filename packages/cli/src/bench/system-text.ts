import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { readTextFile } from '@swarph/base';

const MAX_MEGABYTES = 4;
/** A mistyped name must be an error, and never be sent as the text. */
const LIKE_A_PATH = /^[\w~:-]*[./\\][\w./\\-]*\w$|\.(txt|md|prompt|json|ya?ml)$/i;

/** `--system` and `--template` take a file, or the text itself. */
export function isSystemFile(value: string): boolean {
  return LIKE_A_PATH.test(value) || existsSync(value);
}

export function readSystemText(value: string): string {
  return isSystemFile(value) ? readTextFile(value, MAX_MEGABYTES).replaceAll('\r\n', '\n').trimEnd() : value;
}

/** Each with the name that its rows get. */
export function readNamedTexts(values: readonly string[], kind: string): { name: string; text: string }[] {
  const names = values.map((value, index) => (isSystemFile(value) ? basename(value) : `${kind} ${index + 1}`));
  const areDistinct = new Set(names).size === names.length;
  return values.map((value, index) => ({ name: areDistinct ? names[index]! : value, text: readSystemText(value) }));
}

import { existsSync } from 'node:fs';
import { readTextFile } from '@swarph/base';

const MAX_MEGABYTES = 4;
/** A mistyped name must be an error, and never be sent as the text. */
const LIKE_A_PATH = /^[\w~:-]*[./\\][\w./\\-]*\w$|\.(txt|md|prompt|json|ya?ml)$/i;

/** `--system` takes a file, or the text itself. */
export function isSystemFile(value: string): boolean {
  return LIKE_A_PATH.test(value) || existsSync(value);
}

export function readSystemText(value: string): string {
  return isSystemFile(value) ? readTextFile(value, MAX_MEGABYTES).replaceAll('\r\n', '\n').trimEnd() : value;
}

// `--system` takes a file, or the text itself.
import { existsSync } from 'node:fs';
import { readTextFile } from '@swarph/base';

const MAX_MEGABYTES = 4;

/** Several words that name no file, and do not end as a file's name does. A mistyped name must not be sent as text. */
export function isSystemText(value: string): boolean {
  return /\s/.test(value) && !/\.[a-z]{2,4}$/.test(value) && !existsSync(value);
}

export function readSystemFile(file: string): string {
  return readTextFile(file, MAX_MEGABYTES).replaceAll('\r\n', '\n').trimEnd();
}

import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { MEGABYTE, SwarphError, codeOf, fileError } from '@swarph/base';

export const MAX_DATASET_MEGABYTES = 100;

/** Reads a whole file, and unpacks it if its name ends in `.gz`. */
export function readBytes(file: string, maxMegabytes: number): Buffer {
  const maxOutputLength = maxMegabytes * MEGABYTE;
  const tooLarge = new SwarphError(`${file}: the file is larger than the limit of ${maxMegabytes} MB. Split it.`);
  try {
    if (statSync(file).size > maxOutputLength) throw tooLarge;
    return /\.gz$/i.test(file) ? gunzipSync(readFileSync(file), { maxOutputLength }) : readFileSync(file);
  } catch (error) {
    throw codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : fileError('read', file, error);
  }
}

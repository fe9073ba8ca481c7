import { readFileSync, statSync } from 'node:fs';
import { MEGABYTE, SwarphError, fileError, messageOf } from '@swarph/base';
import { parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

const MAX_MEGABYTES = 256;

export async function readParquetFile(path: string): Promise<unknown[]> {
  try {
    if (statSync(path).size > MAX_MEGABYTES * MEGABYTE) {
      throw new SwarphError(`${path}: the file is larger than the limit of ${MAX_MEGABYTES} MB. Split it.`);
    }
    return await parseParquet(new Uint8Array(readFileSync(path)).buffer, path);
  } catch (error) {
    throw fileError('read', path, error);
  }
}

export async function parseParquet(file: ArrayBuffer, where: string): Promise<unknown[]> {
  try {
    return await parquetReadObjects({ file, compressors });
  } catch (cause) {
    throw new SwarphError(`${where}: not a whole Parquet file (${messageOf(cause)}).`, { cause });
  }
}

import { readFileSync, statSync } from 'node:fs';
import { SwarphError, fileError, messageOf } from './errors.ts';

export const MEGABYTE: number = 1024 * 1024;

/** UTF-8 bytes as text, without a leading BOM. `where` names their place in an error. */
export function decodeText(bytes: Uint8Array, where: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SwarphError(`${where}: not UTF-8 text. Save the file with the UTF-8 encoding.`, { cause });
  }
}

export function readTextFile(path: string, maxMegabytes: number): string {
  try {
    const { size } = statSync(path);
    if (size > maxMegabytes * MEGABYTE) {
      const megabytes = Math.ceil(size / MEGABYTE);
      throw new SwarphError(`${path}: the file is ${megabytes} MB, and the limit is ${maxMegabytes} MB. Split it.`);
    }
    return decodeText(readFileSync(path), path);
  } catch (error) {
    throw fileError('read', path, error);
  }
}

export function readJsonFile(path: string, maxMegabytes: number): unknown {
  const text = readTextFile(path, maxMegabytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new SwarphError(`${path}: not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

/** Readers see the old content or the new, never a part. Missing folders are made. */
export async function writeFileAtomically(path: string, content: string | Uint8Array): Promise<void> {
  // Loaded on demand: importing it installs exit hooks, and importing swarph must do nothing.
  const { writeFileSync } = await import('atomically');
  try {
    writeFileSync(path, content);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

export function writeJsonFile(path: string, value: unknown): Promise<void> {
  return writeFileAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
}

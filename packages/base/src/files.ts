import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { SwarphError, fileError, messageOf } from './errors.ts';

export const MEGABYTE: number = 1024 * 1024;

/** Decodes UTF-8, or UTF-16 that starts with a BOM. `where` names the place of the bytes in an error. */
export function decodeText(bytes: Uint8Array, where: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SwarphError(`${where}: not UTF-8 text. Save the file with the UTF-8 encoding.`, { cause });
  }
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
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

/**
 * Readers see the old content or the new, never a part. Missing folders are made, and a link or a file's mode is kept.
 * Libraries for this install exit hooks that raise a signal again, which would cut every orderly stop short.
 */
export async function writeFileAtomically(path: string, content: string | Uint8Array): Promise<void> {
  let draft: string | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    const old = statSync(path, { throwIfNoEntry: false });
    const target = old ? realpathSync(path) : path;
    draft = join(dirname(target), `.${crypto.randomUUID()}.tmp`);
    writeFileSync(draft, content, { flag: 'wx', flush: true, mode: old?.mode });
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, target);
  } catch (error) {
    if (draft && existsSync(draft)) rmSync(draft);
    throw fileError('write', path, error);
  }
}

export function writeJsonFile(path: string, value: unknown): Promise<void> {
  return writeFileAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
}

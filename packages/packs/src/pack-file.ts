import { dirname, resolve } from 'node:path';
import { SwarphError, isRecord, readTextFile, withCommas } from '@swarph/base';
import { type Pack, imagesOf } from '@swarph/engine';
import { type ParsedJson, parseJson } from './json/parse.ts';

const MAX_MEGABYTES = 256;
const MAX_TASKS = 1_000_000;

/** A file that is JSON. Whether it is a pack is for the schema gate to say. */
export interface PackFile extends ParsedJson {
  file: string;
  text: string;
  /** Where the paths of a task's images start. */
  folderOfTask: (index: number) => string | undefined;
}

export function readPackFile(file: string): PackFile {
  return parsePackText(readTextFile(file, MAX_MEGABYTES), file);
}

export function parsePackText(text: string, file: string): PackFile {
  const parsed = parseJson(text, file);
  const tasks = isRecord(parsed.value) ? parsed.value.tasks : undefined;
  if (Array.isArray(tasks) && tasks.length > MAX_TASKS) {
    const sizes = `${withCommas(tasks.length)} tasks, and the limit is ${withCommas(MAX_TASKS)}`;
    throw new SwarphError(`${file}: the pack has ${sizes}. Split it.`);
  }
  const folder = resolve(dirname(file));
  return { ...parsed, file, text, folderOfTask: () => folder };
}

export function themeOf({ value }: PackFile): string | null {
  return isRecord(value) && typeof value.theme === 'string' ? value.theme : null;
}

/** A pack that a program gives as an object. It has no folder, but a task that was loaded from a file keeps that one. */
export function packFileOf(pack: object, folder?: string): PackFile {
  const folderOfTask = (index: number): string | undefined =>
    folder ?? imagesOf((pack as Pack).tasks[index]!).find((image) => image.folder)?.folder;
  return { ...parsePackText(JSON.stringify(pack, null, 2), 'the pack'), folderOfTask };
}

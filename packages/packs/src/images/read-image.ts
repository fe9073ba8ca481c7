// A pack is untrusted, and whatever it names is sent to a provider. So only an image in its own folder is read.
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE, SwarphError, codeOf, hashOf, messageOf } from '@swarph/base';
import type { LoadedImage } from '@swarph/engine';

/** For one task's images together. It is about what the hosted APIs take in one request. */
export const MAX_IMAGE_MEGABYTES = 20;

/** How a file of each type starts, read as Latin-1. */
const SIGNATURES: Record<string, RegExp> = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
};
const SIGNATURE_BYTES = 12;
const DATA_URL_START = /^data:[^,]*;base64,/i;

/** Its message goes on from the image's name. */
export class ImageFault extends SwarphError {}

export function isDataUrl(source: string): boolean {
  return /^data:/i.test(source);
}

/** Reads the image to learn its type and digest, and keeps none of its bytes. */
export function loadImage(source: string, folder: string | undefined): LoadedImage {
  const bytes = readBytes(source, folder);
  const start = bytes.toString('latin1', 0, SIGNATURE_BYTES);
  const mediaType = Object.keys(SIGNATURES).find((type) => SIGNATURES[type]!.test(start));
  if (!mediaType) {
    const isPointer = start === 'version http';
    throw new ImageFault(
      isPointer ? 'is a Git LFS pointer. Run `git lfs pull`.' : 'is not PNG, JPEG, GIF or WebP. Convert it.',
    );
  }
  return { source, folder, mediaType, digest: hashOf(bytes), size: bytes.length };
}

/** The very bytes that were checked and hashed. */
export function readImage({ source, folder, digest }: LoadedImage): Buffer {
  try {
    const bytes = readBytes(source, folder);
    if (hashOf(bytes) === digest) return bytes;
    throw new ImageFault('has changed since the pack was read. Run the command again.');
  } catch (error) {
    throw error instanceof ImageFault ? new SwarphError(`the image ${source} ${error.message}`) : error;
  }
}

function readBytes(source: string, folder: string | undefined): Buffer {
  if (isDataUrl(source)) {
    const start = DATA_URL_START.exec(source);
    if (!start) throw new ImageFault('is not in base64. Write data:image/png;base64,...');
    return Buffer.from(source.slice(start[0].length), 'base64');
  }
  const steps = splitPath(source);
  if (folder === undefined)
    throw new ImageFault('is a file, and a pack that is an object has no folder. Use loadPack, or a data URL.');
  try {
    return readFileSync(findFile(folder, steps));
  } catch (error) {
    if (error instanceof ImageFault) throw error;
    if (codeOf(error) === 'ENOENT') throw new ImageFault("does not exist. A path starts at the pack's folder.");
    throw new ImageFault(`cannot be read (${codeOf(error) ?? messageOf(error)}).`);
  }
}

function splitPath(source: string): string[] {
  const steps = source.split(/[/\\]/);
  if (/^[a-z][a-z+.-]+:\/\//i.test(source))
    throw new ImageFault("is a URL, and none is fetched. Save the image in the pack's folder.");
  if (steps[0] === '' || /^[a-z]:/i.test(source) || steps.includes('..'))
    throw new ImageFault("may lead out of the pack's folder. Put it there, and give its path from that folder.");
  return steps;
}

function findFile(folder: string, steps: readonly string[]): string {
  let path = folder;
  for (const step of steps.filter((name) => name !== '.')) {
    path = join(path, step);
    if (lstatSync(path).isSymbolicLink())
      throw new ImageFault('is a link, or is in a linked folder. Put the file itself there.');
  }
  const stats = lstatSync(path);
  if (!stats.isFile()) throw new ImageFault('is not a file.');
  if (stats.size > MAX_IMAGE_MEGABYTES * MEGABYTE)
    throw new ImageFault(`is over the limit of ${MAX_IMAGE_MEGABYTES} MB. Scale it down.`);
  return path;
}

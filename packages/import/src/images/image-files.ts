import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import { isFolder, quote, writeFileAtomically } from '@swarph/base';
import type { LoadedImage, Pack } from '@swarph/engine';
import { ImageFault, isDataUrl, loadImage, readImage } from '@swarph/packs';
import { RowError } from '../diagnostics.ts';
import { findInside, isInside } from '../read/inside.ts';

/** Also the kinds that a pack cannot hold, so that those are refused and not passed over. */
const IMAGE_ENDING = /\.(?:png|jpe?g|gif|webp|bmp|tiff?|svg|heic|avif)(?:\?\S*)?$/i;
/** How PNG, JPEG, GIF and WebP start in base64. */
const BARE_BASE64 = /^(?:iVBORw0KGgo|\/9j\/[A-Za-z0-9+/]{20}|R0lGOD[dl]h|UklGR[A-Za-z0-9+/]{6}XRUJQ)/;
const LONGEST_PATH = 2000;
const DIGEST_IN_NAME = 16;

export function hasImageEnding(text: string): boolean {
  return text.length <= LONGEST_PATH && IMAGE_ENDING.test(text);
}

/** Whether the text is a file's content, and not its name. */
export function isEmbedded(text: string): boolean {
  return /^data:[\w.+/-]*;base64,/i.test(text) || BARE_BASE64.test(text);
}

/** Checks an image that a dataset in `folder` names or holds. Gives its real path, or a data URL. */
export function findImage(source: string, folder: string | undefined): string {
  if (isEmbedded(source)) return toDataUrl(load(isDataUrl(source) ? source : `data:;base64,${source}`));
  if (/^https?:/i.test(source)) {
    throw new RowError(
      'its image is a URL, and none is downloaded. Save the images beside the file, and give their paths.',
    );
  }
  if (folder === undefined) throw new RowError(`the image ${quote(source)} is a file, and these rows have no folder.`);
  const path = findInside(folder, source.replaceAll('\\', '/'));
  load(path);
  return path;
}

/** Gives a data URL. */
export function readImageFile(path: string): string {
  return toDataUrl(load(path));
}

function load(source: string): LoadedImage {
  try {
    return isDataUrl(source) ? loadImage(source, undefined) : loadImage(basename(source), dirname(source));
  } catch (error) {
    if (!(error instanceof ImageFault)) throw error;
    throw new RowError(
      `${isDataUrl(source) ? 'its embedded file' : `the image ${quote(basename(source))}`} ${error.message}`,
    );
  }
}

function toDataUrl(image: LoadedImage): string {
  return `data:${image.mediaType};base64,${readImage(image).toString('base64')}`;
}

/**
 * Names each image as a pack at `out` must. One that is not yet in the pack's folder is written into a folder beside
 * the pack. With no `out`, the pack holds its images itself.
 */
export async function placeImages(pack: Pack, out: string | undefined): Promise<{ pack: Pack; written: string[] }> {
  const home = out !== undefined && isFolder(dirname(out)) ? realpathSync(dirname(out)) : undefined;
  const written = new Set<string>();
  const place = async (source: string): Promise<string> => {
    if (out === undefined) return isAbsolute(source) ? readImageFile(source) : source;
    if (home && isAbsolute(source) && isInside(home, source)) return relative(home, source).split(sep).join('/');
    const image = load(source);
    const name = `${parse(out).name}-images/${image.digest.slice(0, DIGEST_IN_NAME)}.${image.mediaType.split('/')[1]}`;
    const path = join(dirname(out), name);
    if (!written.has(path)) await writeFileAtomically(path, readImage(image));
    written.add(path);
    return name;
  };
  const tasks = [];
  for (const task of pack.tasks) {
    const images = [];
    for (const source of task.images ?? []) images.push(await place(source));
    tasks.push(images.length > 0 ? { ...task, images } : task);
  }
  return { pack: { ...pack, tasks }, written: [...written] };
}

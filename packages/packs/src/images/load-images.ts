// The schema gate's part on images.
import { MEGABYTE, hashOf, quote, sum } from '@swarph/base';
import { LOADED_IMAGES, type LoadedImage, type Pack, imagesOf } from '@swarph/engine';
import type { JsonPath, PackFinding } from '../finding.ts';
import type { PackFile } from '../pack-file.ts';
import type { IndexedTask } from '../structure/read-tasks.ts';
import { ImageFault, MAX_IMAGE_MEGABYTES, isDataUrl, loadImage } from './read-image.ts';

const LONGEST_PATH_SHOWN = 120;

/** Puts on each task what is known of its images, and gives an error for each image that may not be sent. */
export function loadImages(tasks: readonly IndexedTask[], { folderOfTask }: PackFile): PackFinding[] {
  const findings: PackFinding[] = [];
  const refuse = (path: JsonPath, message: string): void =>
    void findings.push({ rule: 'schema/image', severity: 'error', message, path });
  const files = new Map<string, LoadedImage>();

  function loadOnce(source: string, folder: string | undefined): LoadedImage {
    if (isDataUrl(source)) return loadImage(source, undefined);
    const key = JSON.stringify([folder, source]);
    if (!files.has(key)) files.set(key, loadImage(source, folder));
    return files.get(key)!;
  }

  for (const [index, task] of tasks) {
    if (!task.images?.length) continue;
    const path = ['tasks', index, 'images'];
    const loaded = task.images.flatMap((source, place) => {
      try {
        return loadOnce(source, folderOfTask(index));
      } catch (error) {
        if (!(error instanceof ImageFault)) throw error;
        const name = isDataUrl(source) ? 'data URL' : `image ${quote(source, LONGEST_PATH_SHOWN)}`;
        refuse([...path, place], `The ${name} ${error.message}`);
        return [];
      }
    });
    if (sum(loaded.map(({ size }) => size)) > MAX_IMAGE_MEGABYTES * MEGABYTE)
      refuse(path, `The task's images are over ${MAX_IMAGE_MEGABYTES} MB together. Scale them down.`);
    if (loaded.length === task.images.length) task[LOADED_IMAGES] = loaded;
  }
  return findings;
}

/** It changes with the content of an image too. */
export function hashOfPack(pack: Pack): string {
  const digests = pack.tasks.flatMap(imagesOf).map(({ digest }) => digest);
  return hashOf(JSON.stringify(pack) + digests.join());
}

import { basename, dirname, join } from 'node:path';
import { checkDestination, writeFileAtomically } from '@swarph/base';
import { type Pack, imagesOf } from '@swarph/engine';
import { visit } from 'jsonc-parser';
import { isDataUrl, readImage } from './read-image.ts';

/**
 * Copies a pack's image files beside `destination`, and gives its text with their new paths. Each is named after its
 * content, so a pack never chooses where swarph writes, and the pack that it replaces stays whole until then.
 */
export async function installImages(
  text: string,
  pack: Pack,
  destination: string,
): Promise<{ text: string; written: string[] }> {
  const slug = basename(destination, '.json');
  const folder = join(dirname(destination), 'images', slug);
  const copied = new Set<string>();
  /** By task index and place in its list. */
  const newPaths = new Map<string, string>();
  for (const [index, task] of pack.tasks.entries()) {
    for (const [place, image] of imagesOf(task).entries()) {
      if (isDataUrl(image.source)) continue;
      const name = `${image.digest}.${image.mediaType.replace('image/', '')}`;
      newPaths.set(JSON.stringify(['tasks', index, 'images', place]), `images/${slug}/${name}`);
      if (copied.has(name)) continue;
      for (const path of [dirname(folder), folder, join(folder, name)]) checkDestination(path, true);
      await writeFileAtomically(join(folder, name), readImage(image));
      copied.add(name);
    }
  }
  return copied.size === 0 ? { text, written: [] } : { text: replaceValues(text, newPaths), written: [folder] };
}

/** The rest stays as it is written, since a key of `7.0` is not one of `7`. */
function replaceValues(text: string, byPath: ReadonlyMap<string, string>): string {
  const pieces: string[] = [];
  let copiedTo = 0;
  visit(text, {
    onLiteralValue(_value, start, length, _line, _column, pathOf) {
      const replacement = byPath.get(JSON.stringify(pathOf()));
      if (replacement === undefined) return;
      pieces.push(text.slice(copiedTo, start), JSON.stringify(replacement));
      copiedTo = start + length;
    },
  });
  return pieces.join('') + text.slice(copiedTo);
}

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** A path in swarph's own package. The root is searched for, as this code runs both from source and from `dist`. */
export function shippedPath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'schemas', 'pack.schema.json')) && dirname(folder) !== folder) {
    folder = dirname(folder);
  }
  return join(folder, ...parts);
}

import { readFileSync, readdirSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parse as parseYaml } from 'yaml';

/** The relative paths, with forward slashes, of the files that have an extension. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => /\.\w+$/.test(path));
}

/** The values in a stored file, read without any of swarph's code. */
export function valuesIn(file: string): unknown[] {
  const text = String(file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file));
  if (file.endsWith('.yaml')) return [parseYaml(text)];
  const texts = file.endsWith('.jsonl') ? text.split('\n').filter(Boolean) : [text];
  return texts.map((json) => JSON.parse(json));
}

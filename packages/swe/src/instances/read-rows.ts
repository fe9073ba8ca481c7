import { SwarphError, quote, readJsonLines, readTextFile } from '@swarph/base';
import { parseJson } from '@swarph/packs';

const MAX_JSON_MEGABYTES = 256;

export interface Row {
  /** Its place, for a message: `file:3`, or `file, row 3` where rows are not lines. */
  where: string;
  value: unknown;
}

/** The rows of a JSON or JSON-lines file. Its content says which it is, as people name both `.json`. */
export function readJsonRows(path: string): Row[] {
  const rows: Row[] = [];
  for (const entry of readJsonLines(path)) {
    if (entry.fault === undefined) {
      rows.push({ where: `${path}:${entry.line}`, value: entry.value });
    } else if (rows.length === 0 && spansLines(path, entry.start)) {
      return rowsOf(path, readWhole(path));
    } else {
      throw new SwarphError(entry.fault);
    }
  }
  if (rows.length !== 1) return rows;
  const whole = readWhole(path);
  return Array.isArray(whole) ? rowsOf(path, whole) : rows;
}

/** Where ids are keys, `JSON.parse` would keep the last of a repeated one without a word. */
function readWhole(path: string): unknown {
  const { value, repeatedKeys } = parseJson(readTextFile(path, MAX_JSON_MEGABYTES), path);
  const [repeat] = repeatedKeys;
  if (!repeat) return value;
  throw new SwarphError(`${path}:${repeat.at.line}: the key ${quote(repeat.path.at(-1))} is repeated. Keep one.`);
}

function spansLines(path: string, firstLine: string): boolean {
  return !/\.(jsonl|ndjson)$/i.test(path) || /^\s*(\[|\{\s*$)/.test(firstLine);
}

export function rowsOf(path: string, value: unknown): Row[] {
  if (!Array.isArray(value)) return [{ where: path, value }];
  return value.map((item: unknown, index) => ({ where: `${path}, row ${index + 1}`, value: item }));
}

/** Hand-written files differ in the letter case of their keys. Null values, as tables give them, are left out. */
export function withKnownKeys(row: Record<string, unknown>, keys: readonly string[]): Record<string, unknown> {
  const byLowerCase = new Map(Object.entries(row).map(([key, value]) => [key.trim().toLowerCase(), value]));
  const entries = keys.map((key) => [key, row[key] ?? byLowerCase.get(key.toLowerCase())] as const);
  return Object.fromEntries(entries.filter(([, value]) => value != null));
}

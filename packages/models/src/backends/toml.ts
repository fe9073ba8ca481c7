import { SwarphError, isRecord, readTextFile } from '@swarph/base';
import { TomlError, parse } from 'smol-toml';

const MAX_MEGABYTES = 1;

export function readTomlFile(file: string): Record<string, unknown> {
  const text = readTextFile(file, MAX_MEGABYTES);
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the parser's message shows the file's lines, which may hold a key.
    throw new SwarphError(`${file}:${error.line}:${error.column}: ${error.message.split('\n')[0]}`);
  }
}

/** A value on one line, which the library cannot write. JSON's strings, numbers and booleans are TOML's too. */
export function toInlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toInlineToml).join(',')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, field]) => `${JSON.stringify(name)}=${toInlineToml(field)}`);
  return `{${fields.join(',')}}`;
}

import { posix } from 'node:path';

const QUOTED = /^"((?:[^"\\]|\\.)*)"/;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const TIMESTAMP = /\s(\d\d)?\d\d-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d+)?)?( [-+]\d\d:?\d\d)?$/;
/** No file system takes a longer path, and the bound keeps hostile headers cheap to read. */
const MAX_HEADER_LENGTH = 10_000;

/** What may precede a line that `patch` still reads: indentation, and the quoting of mail and shell archives. */
const HEADER = /^[ \tX]*(?:- )*(diff --git |--- |\+\+\+ |\*\*\* |Index:|(?:rename|copy) (?:from|to|old|new) )(.*)/s;

export interface Header {
  keyword: string;
  /** The paths that the line can mean, likeliest first. Empty for `/dev/null`. */
  paths: string[];
}

/** Reads a line that names a file to `git apply` or to `patch -p1`. */
export function readHeader(line: string): Header | undefined {
  const [, keyword, rest] = HEADER.exec(line) ?? [];
  if (keyword === undefined || rest === undefined) return undefined;
  const text = rest.trimStart().slice(0, MAX_HEADER_LENGTH);
  const isWholePath = /^(rename|copy)/.test(keyword);
  if (isWholePath) return { keyword: keyword.trim(), paths: [posix.normalize(unquote(text) ?? rest)] };
  const names = keyword === 'diff --git ' ? gitNames(text.trimEnd()) : fileNames(text);
  const paths = names.filter((name) => name !== '/dev/null' && name !== '').map(withoutPrefix);
  return { keyword: keyword.trim(), paths };
}

/** Without a tab to end a name, git reads to the end of the line and `patch` to the first space. */
function fileNames(text: string): string[] {
  const quoted = unquote(text);
  if (quoted !== undefined) return [quoted];
  const [untilTab = ''] = text.split('\t');
  if (text.includes('\t')) return [untilTab.trimEnd(), untilTab];
  return [text.trimEnd().replace(TIMESTAMP, '').trimEnd(), ...text.split(/\s/, 1)];
}

function gitNames(text: string): string[] {
  const words = text.match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? [];
  if (words.length === 2) return words.map((word) => unquote(word) ?? word).reverse();
  const quoted = words.flatMap((word) => unquote(word) ?? []);
  if (quoted.length > 0) return quoted.slice(0, 2).reverse();
  // Names with spaces count only when they are the same on both sides. Otherwise later lines give them.
  for (const { index } of text.matchAll(/[ \t]/g)) {
    const right = text.slice(index + 1);
    if (afterSlash(text.slice(0, index)) === afterSlash(right)) return [right];
  }
  return [];
}

const afterSlash = (name: string): string => name.slice(name.indexOf('/') + 1);

const withoutPrefix = (name: string): string => posix.normalize(afterSlash(name).replace(/^\/+/, ''));

/** A name in C's quotes, where an octal escape is one byte of UTF-8. */
function unquote(text: string): string | undefined {
  const inner = QUOTED.exec(text)?.[1];
  if (inner === undefined) return undefined;
  const bytes = Buffer.from(inner)
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/gs, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

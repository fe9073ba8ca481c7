const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|NaN|-?Infinity/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

export const NO_TOKEN = -1;

export function skipSpace(text: string, from: number): number {
  let at = from;
  while (text[at] === ' ' || text[at] === '\n' || text[at] === '\r' || text[at] === '\t') at++;
  return at;
}

/** Where the JSON token that starts at `start` ends, or `NO_TOKEN`. */
export function tokenEnd(text: string, start: number): number {
  const first = text[start];
  if (first === undefined) return NO_TOKEN;
  if (first === '"') return stringEnd(text, start);
  return '{}[]:,'.includes(first) ? start + 1 : matchEnd(SCALAR, text, start);
}

// A loop, since a regular expression for a whole string overflows its stack on a long one.
function stringEnd(text: string, start: number): number {
  let at = start + 1;
  while (at !== NO_TOKEN && at < text.length) {
    const character = text[at]!;
    if (character === '"') return at + 1;
    if (character < ' ') break;
    at = character === '\\' ? matchEnd(ESCAPE, text, at) : at + 1;
  }
  return NO_TOKEN;
}

function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : NO_TOKEN;
}

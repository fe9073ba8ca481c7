// JSON as models write it: with single quotes, raw line breaks, unknown escapes, Python's words or no end.
import type { JsonValue } from '../../pack.ts';
import { findAnswer } from './find-answer.ts';
import { tokenEnd } from './json-tokens.ts';

const MAX_NESTING = 100;

const ANSWER_KEY = /(?:(\\?["'“”])(?:final[_ ]?)?answer\\?["'“”]|(?<!\\[a-z]{1,10})[{,]\s{0,20}answer)\s{0,20}:\s*/gi;
const PLACEHOLDER = /^(?:<[\w |]{1,40}>|\.{3}|_{3})$/;
const STRING = String.raw`"[^"\\]*(?:\\[^]?[^"\\]*)*(?:"|$)|'[^'\\]*(?:\\[^]?[^'\\]*)*(?:'|$)`;
const BRACKET_OR_STRING = new RegExp(String.raw`[[\]{}]|${STRING}`, 'g');
const BRACE = /\\[^]|[{}]/g;
const LOOSE_TOKEN = new RegExp(String.raw`${STRING}|//.*|,(?=\s{0,80}[\]}])|(?<![\w.])[A-Za-z_]\w*`, 'g');
const WORDS = new Map([
  ['true', 'true'],
  ['false', 'false'],
  ['null', 'null'],
  ['none', 'null'],
]);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };

/** The value of the last `answer` field, or null if there is none. A placeholder counts only if it is the only one. */
export function answerFieldIn(text: string): string | null {
  const strictStart = findAnswer(text);
  const starts = [...text.matchAll(ANSWER_KEY)].map(({ index, 0: key }) => index + key.length);
  // A later key counts unless it is nested in the valid object.
  const isSettled = strictStart !== null && !/\}[^]*\{/.test(text.slice(strictStart, starts.at(-1)).slice(0, 2000));
  const values = (isSettled ? [...starts.slice(-3), strictStart] : starts.slice(-3)).map((start) =>
    start === strictStart && text[start] === '"'
      ? (JSON.parse(text.slice(start, tokenEnd(text, start))) as string)
      : valueAt(text, start),
  );
  if (values.length === 0) return null;
  return values.findLast((value) => !PLACEHOLDER.test(value)) ?? values.at(-1)!;
}

function valueAt(text: string, start: number): string {
  const rest = text.slice(start);
  const quote = /^(?:\\"|["'“])/.exec(rest)?.[0];
  if (quote) {
    // Quotes inside may be unescaped, so the string ends at the first one that ends a field.
    const closing = quote === '“' ? '”' : quote.replace('\\', '\\\\');
    const end = new RegExp(
      String.raw`${closing}(?=[ \t]{0,20}(?:,?\s{0,80}(?:\}\s{0,80}(?:[^"'\s]|$)|\`{3}|$)|\`[.\s]|,\s{0,80}["'][\w ]{1,40}["'] ?:|,?\n))`,
    );
    const body = rest.slice(quote.length);
    return unescape(body.slice(0, (end.exec(body) ?? /\n|$/.exec(body)!).index));
  }
  const end = /^[[{]/.test(rest) ? closingBracketOf(rest, 0, { skipsStrings: true }) : null;
  if (end !== null) return rest.slice(0, end + 1);
  const bare = rest.split(/\n|, {0,9}["']/, 1)[0]!.trim();
  return (bare.includes('{') ? bare.replace(/\}$/, '') : bare.split('}', 1)[0]!).replace(/,$/, '').trim();
}

/** An escape that JSON lacks is kept unchanged, since it is most likely LaTeX. */
function unescape(body: string): string {
  return body.replace(/\\(u[\da-fA-F]{4}|["'\\/ntrbf])/g, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(Number.parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape),
  );
}

/** The place of the bracket that closes the one at `start`, or null. Without `skipsStrings` only braces count, as in LaTeX. */
export function closingBracketOf(
  text: string,
  start: number,
  { skipsStrings }: { skipsStrings: boolean },
): number | null {
  const tokens = skipsStrings ? BRACKET_OR_STRING : BRACE;
  tokens.lastIndex = start;
  let depth = 0;
  for (let token; (token = tokens.exec(text));) {
    if (token[0] === '{' || token[0] === '[') depth++;
    else if ((token[0] === '}' || token[0] === ']') && --depth === 0) return token.index;
    if (depth > MAX_NESTING) break;
  }
  return null;
}

/** The value that a text spells, or undefined. */
export function parseLooseJson(text: string): JsonValue | undefined {
  const strict = text.replace(LOOSE_TOKEN, (token) => {
    if (token === ',' || token.startsWith('//')) return '';
    if (/^["']/.test(token)) return JSON.stringify(unescape(token.slice(1, -1)));
    return WORDS.get(token.toLowerCase()) ?? JSON.stringify(token);
  });
  return parseStrictJson(strict);
}

export function parseStrictJson(text: string): JsonValue | undefined {
  // Most replies are prose, and a parser's exception is slow.
  if (!/^\s*(?:[[{"\d-]|true|false|null)/.test(text)) return undefined;
  try {
    return JSON.parse(text) as JsonValue;
  } catch {
    return undefined;
  }
}

/** One spelling of a bracketed literal: no spaces between its tokens, one kind of quote, and JSON's words. */
export function literalFormOf(text: string): string {
  return text.replace(new RegExp(String.raw`${STRING}|\s+|\b(?:True|False|None)\b`, 'g'), (token) => {
    if (/^["']/.test(token)) return JSON.stringify(unescape(token.slice(1, -1)));
    return WORDS.get(token.toLowerCase()) ?? '';
  });
}

/** JSON reads the start of `\frac` or `\times` as a control character. */
export function withLatexRestored(text: string): string {
  return text.replace(/[\b\f\r\t](?=[a-z])|\n(?=(?:eq?|u|ot|abla)\b)/g, (control) =>
    JSON.stringify(control).slice(1, -1),
  );
}

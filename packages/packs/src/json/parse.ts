import { SwarphError, quote } from '@swarph/base';
import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import type { JsonPath } from '../finding.ts';

const MAX_DEPTH = 100;

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** The value, and what `JSON.parse` alone would lose. */
export interface ParsedJson {
  value: unknown;
  repeatedKeys: { path: JsonPath; at: Position }[];
  /** List members such as `7.0`, whose written form a double does not keep. */
  respeltNumbers: { path: JsonPath; written: string }[];
}

/** Text that is not JSON, or that nests too deeply. */
export class JsonError extends SwarphError {
  readonly reason: string;
  readonly at: Position;

  constructor(file: string, at: Position, reason: string) {
    super(`${file}:${at.line}:${at.column}: ${reason}`);
    this.reason = reason;
    this.at = at;
  }
}

const SYNTAX_FAULTS: Record<string, string> = {
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing, or a quote inside a string needs a backslash',
  EndOfFileExpected: 'more text follows the end of the value; the file must be one JSON value',
  InvalidCharacter: 'a string holds a raw control character; write a tab as \\t',
  InvalidCommentToken: 'JSON allows no comments',
  InvalidEscapeCharacter: 'an unknown escape; write a backslash as \\\\',
  InvalidUnicode: '\\u needs four hex digits',
  PropertyNameExpected: 'a field name in double quotes is missing; JSON allows no comma before }',
  UnexpectedEndOfString: 'a string is not closed; write a line break as \\n',
  ValueExpected: 'a value is missing; JSON allows no comma before ]',
};

function describeFault(code: ParseErrorCode, token: string): string {
  if (token === '') return 'the file ends too early';
  if (/^-?(NaN|Infinity)$/.test(token)) return `${token} is not a finite number`;
  if (token.includes('\0')) return 'it holds NUL bytes; save the file with the UTF-8 encoding';
  return (
    SYNTAX_FAULTS[printParseErrorCode(code)] ?? `unexpected ${quote(token, 30)}; strings take straight double quotes`
  );
}

export function parseJson(text: string, file: string): ParsedJson {
  if (!text.trim()) throw new JsonError(file, { line: 1, column: 1 }, 'not valid JSON: the file is empty');
  const value = parseUnremarkable(text);
  return value === undefined ? parseWithPositions(text, file) : { value, repeatedKeys: [], respeltNumbers: [] };
}

/** The end of a field's name. Some strings match too, which only sends the text to the slower parser. */
const NAME_END = /(?<!(?<!\\)\\)"\s*:/g;

/** The value, if nothing about the way that it is written needs reporting. */
function parseUnremarkable(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  return countFields(value, 1) === (text.match(NAME_END)?.length ?? 0) ? value : undefined;
}

/** NaN if the value nests too deeply or has a number in a list. */
function countFields(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  const members = Object.values(value);
  if (depth > MAX_DEPTH || (Array.isArray(value) && members.some((member) => typeof member === 'number'))) return NaN;
  const own = Array.isArray(value) ? 0 : members.length;
  return members.reduce((count: number, member) => count + countFields(member, depth + 1), own);
}

function parseWithPositions(text: string, file: string): ParsedJson {
  const repeatedKeys: ParsedJson['repeatedKeys'] = [];
  const respeltNumbers: ParsedJson['respeltNumbers'] = [];
  /** For each open object its keys so far; null for an open list. */
  const open: (Set<string> | null)[] = [];
  const at = (line: number, character: number): Position => ({ line: line + 1, column: character + 1 });
  const enter = (keys: Set<string> | null, line: number, character: number): void => {
    if (open.push(keys) <= MAX_DEPTH) return;
    throw new JsonError(file, at(line, character), `nested deeper than the limit of ${MAX_DEPTH} levels`);
  };

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, character) => enter(new Set(), line, character),
      onArrayBegin: (_offset, _length, line, character) => enter(null, line, character),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(key, _offset, _length, line, character, pathOf) {
        const keys = open.at(-1);
        if (keys?.has(key)) repeatedKeys.push({ path: [...pathOf(), key], at: at(line, character) });
        keys?.add(key);
      },
      onLiteralValue(value, offset, length, _line, _character, pathOf) {
        if (typeof value !== 'number' || open.at(-1) !== null) return;
        const written = text.slice(offset, offset + length);
        if (!/^-?\d{1,15}$/.test(written)) respeltNumbers.push({ path: pathOf(), written });
      },
      onError(code, offset, length, line, character) {
        const fault = describeFault(code, text.slice(offset, offset + length));
        throw new JsonError(file, at(line, character), `not valid JSON: ${fault}`);
      },
    },
    { disallowComments: true },
  );
  return { value: JSON.parse(text), repeatedKeys, respeltNumbers };
}

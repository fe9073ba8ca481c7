import { findAnswer } from '../reading/find-answer.ts';
import { skipSpace, tokenEnd } from '../reading/json-tokens.ts';
import { numberTextForm } from './numbers.ts';

/** A reply's answer. `text` and `members` are text forms; `object` is any answer that is or holds an object. */
export type Answer =
  | { kind: 'scalar'; text: string }
  | { kind: 'list'; text: string; members: string[] }
  | { kind: 'object' };

/** The value of the last `{"answer": ...}` in a reply. Null if there is none, or if it is `null`. */
export function extractAnswer(reply: string): Answer | null {
  const start = findAnswer(reply);
  if (start === null || reply.startsWith('null', start)) return null;
  if (reply[start] === '{') return { kind: 'object' };
  if (reply[start] === '[') return readList(reply, start);
  return { kind: 'scalar', text: scalarTextForm(reply.slice(start, tokenEnd(reply, start))) };
}

/** The list is known to be valid, so its text form follows token by token, however deep it nests. */
function readList(reply: string, start: number): Answer {
  const parts: string[] = [];
  const members: string[] = [];
  let nestedFrom = 0;
  let depth = 0;
  let at = start;
  do {
    const end = tokenEnd(reply, at);
    const token = reply.slice(at, end);
    if (token === '{') return { kind: 'object' };
    if (token === '[') {
      if (++depth === 2) nestedFrom = parts.length;
      parts.push('[');
    } else if (token === ']') {
      parts.push(']');
      if (depth-- === 2) members.push(parts.slice(nestedFrom).join(''));
    } else if (token === ',') {
      parts.push(', ');
    } else {
      const text = scalarTextForm(token);
      parts.push(token.startsWith('"') ? `'${text}'` : text);
      if (depth === 1) members.push(text);
    }
    at = skipSpace(reply, end);
  } while (depth > 0);
  return { kind: 'list', text: parts.join(''), members };
}

function scalarTextForm(token: string): string {
  if (token.startsWith('"')) return JSON.parse(token) as string;
  if (token === 'true') return 'True';
  if (token === 'false') return 'False';
  return token === 'null' ? 'None' : numberTextForm(token);
}

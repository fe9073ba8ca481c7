import { NO_TOKEN, skipSpace, tokenEnd } from './json-tokens.ts';

/** A valid object with its own key `answer`: where that key's last value starts, and where the object ends. */
interface Holder {
  answerAt: number;
  end: number;
}

/** By the position of its `{`, each object tried so far: null if it is invalid or has no answer. */
type Outcomes = Map<number, Holder | null>;

interface OpenObject {
  start: number;
  answerAt?: number;
}

type Wanted = 'value' | 'key' | 'colon' | 'comma';

/**
 * Where the value of the reply's last `answer` starts, or null.
 *
 * One parse settles every nested object that it passes, so a new parse starts only inside a string of an earlier
 * one. The two then disagree on every quote, and a third would agree with one of them. No character is therefore
 * read by more than two parses.
 */
export function findAnswer(reply: string): number | null {
  const outcomes: Outcomes = new Map();
  let answerAt: number | null = null;
  let at = reply.indexOf('{');
  while (at !== -1) {
    if (!outcomes.has(at) && reply[skipSpace(reply, at + 1)] === '"') parseObject(reply, at, outcomes);
    const holder = outcomes.get(at);
    outcomes.delete(at);
    if (holder) answerAt = holder.answerAt;
    at = reply.indexOf('{', holder ? holder.end : at + 1);
  }
  return answerAt;
}

/** Reads until the object at `start` closes or breaks the grammar, noting the outcome of each object on the way. */
function parseObject(text: string, start: number, outcomes: Outcomes): void {
  const open: (OpenObject | 'list')[] = [];
  let wanted: Wanted = 'value';
  let mayClose = false;
  let keyIsAnswer = false;
  let at = start;
  do {
    const end = tokenEnd(text, at);
    if (end === NO_TOKEN) return;
    const first = text[at]!;
    const inner = open.at(-1);
    const object = inner === 'list' ? undefined : inner;

    if (mayClose && first === (object ? '}' : ']')) {
      open.pop();
      if (object?.answerAt !== undefined) outcomes.set(object.start, { answerAt: object.answerAt, end });
      wanted = 'comma';
    } else if (wanted === 'key' && first === '"') {
      keyIsAnswer = isAnswerKey(text.slice(at, end));
      wanted = 'colon';
    } else if (wanted === 'colon' && first === ':') {
      if (object && keyIsAnswer) object.answerAt = skipSpace(text, end);
      wanted = 'value';
    } else if (wanted === 'comma' && first === ',') {
      wanted = object ? 'key' : 'value';
    } else if (wanted !== 'value' || '}]:,'.includes(first)) {
      return;
    } else if (first === '{') {
      open.push({ start: at });
      outcomes.set(at, null);
      wanted = 'key';
    } else if (first === '[') {
      open.push('list');
    } else {
      wanted = 'comma';
    }
    mayClose = wanted === 'comma' || first === '{' || first === '[';
    at = skipSpace(text, end);
  } while (open.length > 0);
}

function isAnswerKey(token: string): boolean {
  return token === '"answer"' || (token.includes('\\u') && JSON.parse(token) === 'answer');
}

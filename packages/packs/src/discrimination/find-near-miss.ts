import { type Answer, type AnswerKey, type StructuredKey, extractAnswer } from '@swarph/engine';
import { type Match, matchLoosely, matchMembers } from './loose-match.ts';
import type { NearMiss } from './near-miss.ts';

/** A reply with no JSON is searched for its answer only this far from its end. */
const TAIL_LENGTH = 2000;

/** What leads up to a stated answer: `answer is`, `"answer":`, `\boxed{`, `=`. */
const LEAD_INS = [/answer["'*]*(?: is:?|\s?[:=])\**/gi, /\\boxed\{/g, /[:=]| is /g];

/** For a structured reply that lost score: how it is right but for its form, if it is. */
export function findNearMiss(key: StructuredKey, reply: string, answer: Answer | null): NearMiss | null {
  if (answer === null) return findUnextracted(key, reply.trimEnd().slice(-TAIL_LENGTH));
  if (answer.kind === 'object') return null;
  if (answer.kind === 'list' && key.type === 'ranking') return nearMissOf(matchMembers(key.expected, answer.members));
  if (answer.kind === 'list' && answer.members.length === 1 && matchLoosely(key, answer.members[0]!)) {
    return 'needless-list';
  }
  return nearMissOf(matchLoosely(key, answer.text));
}

export function findTextNearMiss(key: AnswerKey, reply: string): NearMiss | null {
  const answer = extractAnswer(reply);
  if (answer?.kind === 'scalar' && matchLoosely(key, answer.text)) return 'needless-json';
  return nearMissOf(matchLoosely(key, reply));
}

function findUnextracted(key: StructuredKey, tail: string): NearMiss | null {
  const text = tail.replace(/```\w*/g, '').trim();
  const body = text.endsWith('}') ? text.slice(0, -1).trimEnd() : text;
  const lastLine = body.slice(body.lastIndexOf('\n') + 1);
  const stated = LEAD_INS.flatMap((leadIn) => afterLast(leadIn, lastLine));
  if (![text, lastLine, ...stated].some((candidate) => matchLoosely(key, candidate))) return null;
  return /\{\s*["']?\w+["']?\s?:/.test(text) ? 'bad-json' : 'no-json';
}

function afterLast(leadIn: RegExp, line: string): string[] {
  const last = [...line.matchAll(leadIn)].at(-1);
  return last ? [line.slice(last.index + last[0].length).replace(/\}\$*\.?$/, '')] : [];
}

function nearMissOf(match: Match): NearMiss | null {
  return match === 'exact' ? null : match;
}

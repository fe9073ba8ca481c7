import type { AnswerKey } from '../pack.ts';
import { roundTo4 } from '../round.ts';
import { membersOf, numericDistance, rankingDistance, textDistance } from './distances.ts';
import { type Answer, extractAnswer } from './extract-answer.ts';
import { readNumber } from './numbers.ts';
import { labelOf } from './text.ts';

export interface Score {
  /** From 0 (perfect) to 1 (worst), to 4 decimals. */
  distance: number;
  /** Whether the reply held an answer at all, however unfit. Always true for a text task. */
  parse_ok: boolean;
}

/** A key that is compared with an extracted answer, not with the whole reply. */
export type StructuredKey = Exclude<AnswerKey, { type: 'text' }>;

export function scoreReply(key: AnswerKey, reply: string): Score {
  if (key.type === 'text') return { distance: roundTo4(textDistance(reply, key.expected)), parse_ok: true };
  return scoreAnswer(key, extractAnswer(reply));
}

export function scoreAnswer(key: StructuredKey, answer: Answer | null): Score {
  if (answer === null) return { distance: 1, parse_ok: false };
  return { distance: roundTo4(distanceOf(key, answer)), parse_ok: true };
}

function distanceOf(key: StructuredKey, answer: Answer): number {
  if (answer.kind === 'object') return 1;
  if (key.type === 'categorical') return labelOf(answer.text) === labelOf(key.expected) ? 0 : 1;
  if (key.type === 'ranking') {
    return answer.kind === 'list' ? rankingDistance(answer.members, membersOf(key.expected)) : 1;
  }
  // A number's text form reads back as the same double, and that of a boolean or a list reads as nothing.
  const value = readNumber(answer.text);
  return value === null ? 1 : numericDistance(value, key.expected);
}

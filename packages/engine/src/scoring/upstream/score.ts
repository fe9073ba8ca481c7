// This folder scores as the Python `swarph bench` does, for packs that set both `strict_json` and `partial_credit`.
// Its scores must never change, and it is never unsure.
import type { AnswerKey, KeyOfType, Member } from '../../pack.ts';
import { roundTo4 } from '../../round.ts';
import { numericDistance, rankingDistance, textDistance } from '../distances.ts';
import { type Score, reasonIfEqual } from '../verdict.ts';
import { type Answer, extractAnswer } from './extract-answer.ts';
import { numberTextForm, readNumber } from './numbers.ts';
import { labelOf } from './text.ts';

const UPSTREAM_TYPES = ['numeric', 'categorical', 'ranking', 'text'] as const;

type UpstreamKey = KeyOfType<(typeof UPSTREAM_TYPES)[number]>;

export function usesUpstreamScoring(task: AnswerKey): boolean {
  const { strict_json: isStrict, partial_credit: isPartial } = task.scoring ?? {};
  return Boolean(isStrict && isPartial) && UPSTREAM_TYPES.some((type) => type === task.type);
}

export function scoreAsUpstream(task: AnswerKey, reply: string): Omit<Score, 'answer'> {
  const answer = task.type === 'text' ? null : extractAnswer(reply);
  const isParsed = task.type === 'text' || answer !== null;
  const distance = [task.expected, ...(task.accept ?? [])]
    .map((expected) => distanceOf({ ...task, expected } as UpstreamKey, reply, answer))
    .reduce((a, b) => Math.min(a, b));
  return {
    correct: distance === 0,
    reason: isParsed ? reasonIfEqual(distance === 0) : 'format-not-kept',
    distance: roundTo4(distance),
    parse_ok: isParsed,
    format_kept: isParsed,
  };
}

function distanceOf({ type, expected }: UpstreamKey, reply: string, answer: Answer | null): number {
  if (type === 'text') return textDistance(reply, expected);
  if (answer === null || answer.kind === 'object') return 1;
  if (type === 'categorical') return labelOf(answer.text) === labelOf(expected) ? 0 : 1;
  if (type === 'ranking') return answer.kind === 'list' ? rankingDistance(answer.members, membersOf(expected)) : 1;
  const value = answer.kind === 'scalar' ? readNumber(answer.text) : null;
  return value === null ? 1 : numericDistance(value, expected);
}

/** The text forms of a ranking key's members. */
export function membersOf(expected: readonly Member[]): string[] {
  return expected.map((member) => (typeof member === 'string' ? member : numberTextForm(String(member))));
}

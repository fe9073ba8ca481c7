import type { AnswerKey, Question } from '../pack.ts';
import { roundTo4 } from '../round.ts';
import { extractAnswer } from './strict/extract-answer.ts';
import { rulesOf } from './task-types.ts';
import type { Reason } from './verdict.ts';

export interface Score {
  /** Null is unsure: rules cannot tell. A task of any type may get it, under `partial_credit` too. */
  correct: boolean | null;
  /** Why the reply was decided so, or left unsure. */
  reason: Reason;
  /** 0 if right and 1 if wrong; under `partial_credit`, anything between, to 4 decimals. Null when `correct` is. */
  distance: number | null;
  /** Whether an answer was read. */
  parse_ok: boolean;
  /** Whether the reply gave its answer in strict JSON. Always true for a text task, which asks for no format. */
  format_kept: boolean;
  /** The answer that was read. Equal answers have equal texts. */
  answer: string | null;
}

export function scoreReply(task: AnswerKey, reply: string): Score {
  const rules = rulesOf(task);
  const { strict_json: isStrict = false, partial_credit: isPartial = false } = task.scoring ?? {};
  const isFormatKept = rules.keepsFormat ? rules.keepsFormat(reply) : extractAnswer(reply) !== null;
  const question = questionOf(task);
  const value = isStrict && !isFormatKept ? null : rules.read(reply, question);
  const answer = value === null ? null : rules.show(value, question);
  const reading = { parse_ok: value !== null, format_kept: isFormatKept, answer };
  const keys = [task.expected, ...(task.accept ?? [])];

  if (isStrict && isPartial && rules.strictDistance) {
    const distance = least(keys.map((key) => rules.strictDistance!(reply, key, task)));
    return {
      correct: distance === 0,
      reason: 'upstream',
      distance: roundTo4(distance),
      ...reading,
      parse_ok: isFormatKept,
    };
  }
  if (value === null) return { correct: false, reason: 'no-answer', distance: 1, ...reading };

  const verdicts = keys.map((key) => rules.matches(value, key, task));
  if (verdicts.includes(true)) return { correct: true, reason: 'whole-key', distance: 0, ...reading };
  if (isPartial) {
    const distance = least(keys.map((key) => rules.distance?.(value, key, task) ?? 1));
    return { correct: false, reason: 'other-answer', distance: roundTo4(distance), ...reading };
  }
  if (verdicts.includes(null)) return { correct: null, reason: 'sentence-key', distance: null, ...reading };
  return { correct: false, reason: 'other-answer', distance: 1, ...reading };
}

/** A copy, so that no reader can reach the key. */
function questionOf({ prompt = '', choices = [], scoring = {} }: Question): Question {
  return { prompt, choices, scoring };
}

function least(distances: readonly number[]): number {
  return distances.reduce((a, b) => Math.min(a, b), 1);
}

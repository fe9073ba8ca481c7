import type { AnswerKey, FullReply, Question } from '../pack.ts';
import { roundTo4 } from '../round.ts';
import { checkAgainstSchema } from './json/json-schema.ts';
import { parseStrictJson } from './reading/loose-json.ts';
import { ownWordsOf, withoutAsides } from './reading/own-words.ts';
import type { Reading } from './reading/reading.ts';
import { rulesOf } from './task-types.ts';
import type { TypeRules } from './type-rules.ts';
import { scoreAsUpstream, usesUpstreamScoring } from './upstream/score.ts';
import { type Reason, type Score, VERDICTS } from './verdict.ts';

type ReadingRules = TypeRules<AnswerKey, unknown>;

export function scoreReply(task: AnswerKey, reply: string | FullReply): Score {
  const rules = rulesOf(task);
  if ('score' in rules) return rules.score(typeof reply === 'string' ? { text: reply } : reply, task);
  return scoreByReading(rules, task, typeof reply === 'string' ? reply : reply.text);
}

function scoreByReading(rules: ReadingRules, task: AnswerKey, reply: string): Score {
  const question = questionOf(task);
  const show = ({ answer }: Reading<unknown>): string | null => (answer === null ? null : rules.show(answer, question));
  if (usesUpstreamScoring(task)) {
    const score = scoreAsUpstream(task, reply);
    return { ...score, answer: score.parse_ok ? show(rules.read(reply, question)) : null };
  }

  const isFormatKept = (rules.keepsFormat ?? isJsonWithAnswer)(reply) || meetsResponseSchema(reply, task);
  if (task.scoring?.strict_json && !isFormatKept) {
    return {
      correct: false,
      reason: 'format-not-kept',
      distance: 1,
      parse_ok: false,
      format_kept: false,
      answer: null,
      ...wrongPathsOf(rules, task, null),
    };
  }
  const reading = rules.read(reply, question);
  const reason = reasonOf(rules, task, reply, reading);
  const score = {
    reason,
    parse_ok: reading.answer !== null,
    format_kept: isFormatKept,
    answer: show(reading),
    ...wrongPathsOf(rules, task, reading.answer),
  };
  const correct = VERDICTS[reason];

  // Partial credit measures how close an answer is, which it can do wherever the answer was read.
  const isMeasurable = reading.answer !== null && reason !== 'weak-reading' && reason !== 'check-not-finished';
  if (task.scoring?.partial_credit && !correct && isMeasurable) {
    const distances = keysOf(task).map((key) => rules.distance?.(reading.answer, key, task) ?? 1);
    const distance = roundTo4(distances.reduce((a, b) => Math.min(a, b)));
    // The key's words in another order may mean the same or the opposite, and full credit would be a guess.
    if (correct === null && distance === 0) return { correct, distance: null, ...score };
    return { correct: false, distance, ...score, reason: correct === null ? 'other-answer' : reason };
  }
  return { correct, distance: correct === null ? null : Number(!correct), ...score };
}

/** The key decides only after the reading. It can make a weak reading unsure, and never makes one right. */
function reasonOf(rules: ReadingRules, task: AnswerKey, reply: string, { answer, strength }: Reading<unknown>): Reason {
  const keys = keysOf(task);
  const reasons = answer === null ? [] : keys.map((key) => rules.compare(answer, key, task));
  if (reasons.includes('whole-key')) return strength === 'weak' ? 'weak-reading' : 'whole-key';
  if (strength !== 'stated') {
    const text = withoutAsides(ownWordsOf(reply, task.prompt ?? ''));
    if (text !== '' && keys.some((key) => rules.mayGive?.({ text, answer }, key, task))) return 'weak-reading';
  }
  return reasons.find((reason) => VERDICTS[reason] === null) ?? reasons[0] ?? 'no-answer';
}

/** Against the key that the answer is nearest to. */
function wrongPathsOf(rules: ReadingRules, task: AnswerKey, answer: unknown): Pick<Score, 'wrong_paths'> | undefined {
  if (!rules.wrongPaths) return undefined;
  const lists = keysOf(task).map((key) => rules.wrongPaths!(answer, key, task));
  return { wrong_paths: lists.reduce((fewest, paths) => (paths.length < fewest.length ? paths : fewest)) };
}

function keysOf(task: AnswerKey): AnswerKey['expected'][] {
  return [task.expected, ...(task.accept ?? [])];
}

/** A copy, so that no reader can reach the key. */
function questionOf({ prompt = '', choices = [], scoring = {} }: Question): Question {
  return { prompt, choices, scoring };
}

/** What a deployment that calls `JSON.parse` on the reply would accept. */
function isJsonWithAnswer(reply: string): boolean {
  const value = parseStrictJson(reply);
  return typeof value === 'object' && value !== null && 'answer' in value && value.answer !== null;
}

/** A schema may name the answer's field as it likes. */
function meetsResponseSchema(reply: string, { response_schema: schema }: AnswerKey): boolean {
  if (!schema) return false;
  const value = parseStrictJson(reply);
  return value !== undefined && checkAgainstSchema(value, schema)?.length === 0;
}

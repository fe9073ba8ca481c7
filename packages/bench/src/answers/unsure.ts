// What to tell users about unsure replies.
import { counted, groupBy, listSome, percent, shorten, sum } from '@swarph/base';
import { meanOf, weightsOf } from '@swarph/engine';
import { type DetailRow, type ModelAnswers, isAnswered, isUnsure } from './model-answers.ts';

/** The reason of a reply that went to the judge, and came back with no yes or no. */
export const NO_VERDICT = 'no-verdict';
/** The reason of a reply that is for the judge, where the recorded judge has no verdict on it. */
export const NOT_JUDGED = 'not-judged';

interface Cause {
  what: string;
  remedy: string;
}

const CAUSES: Record<string, Cause> = {
  'sentence-key': {
    what: 'the key is a sentence, and the reply has other words',
    remedy: 'Name a model to decide with --judge MODEL, or shorten the key to the words that matter.',
  },
  'part-of-key': {
    what: 'the reply has only part of the key',
    remedy: 'Name a model to decide with --judge MODEL, or list the wordings that are right under "accept".',
  },
  'key-in-doubt': {
    what: 'the reply has the key, but may not be giving it as its answer',
    remedy: 'Name a model to decide with --judge MODEL, or ask for the answer alone in the system text.',
  },
  'weak-reading': {
    what: 'the reply may be giving the key, but states no clear answer',
    remedy: 'Name a model to decide with --judge MODEL, or ask for {"answer": ...} in the system text.',
  },
  'rubric-needs-judge': {
    what: 'a rubric criterion needs a judge',
    remedy: 'Name a model to decide with --judge MODEL.',
  },
  'check-not-finished': {
    what: "a pattern or schema of the pack's did not finish in time",
    remedy: 'Simplify it. A repetition inside a repetition, as in (a+)+, is the usual cause.',
  },
  unchecked: {
    what: 'the task has an "unchecked" check, which neither rules nor a judge can decide',
    remedy: 'In the pack, replace that check with one that tests the same thing, or delete it.',
  },
  'cut-off': {
    what: 'the reply was cut off, and the rest might have called a tool or changed the result of a check',
    remedy: 'Raise --max-tokens.',
  },
  [NOT_JUDGED]: {
    what: 'the recorded judge was not asked about this reply and key',
    remedy: 'Name the judge with --judge MODEL.',
  },
  [NO_VERDICT]: {
    what: 'the judge gave no verdict',
    remedy: 'Name a stronger judge, or list the wordings under "accept" or "reject".',
  },
};

const OTHER_CAUSE: Cause = {
  what: 'rules cannot tell whether the reply gives the key',
  remedy: 'Name a model to decide with --judge MODEL, or list the wordings that are right under "accept".',
};

/** One warning for each cause, the most common first, with how to fix it. */
export function describeUnsure(answerSets: readonly ModelAnswers[]): string[] {
  const unsure = answerSets.flatMap(({ rows }) => rows.flat().filter(isUnsure));
  return [...groupBy(unsure, ({ reason = '' }) => CAUSES[reason] ?? OTHER_CAUSE)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([{ what, remedy }, rows]) => {
      const ids = [...new Set(rows.map(({ task_id }) => shorten(task_id, 60)))];
      const tasks = `${ids.length > 1 ? 'tasks' : 'task'} ${listSome(ids, 3)}`;
      return `${counted(rows.length, 'reply is', 'replies are')} unsure, because ${what} (${tasks}). ${remedy}`;
    });
}

/** A model with over half of its tasks unsure has no score worth reading. */
export function describeMostlyUnsure(answerSets: readonly ModelAnswers[]): string[] {
  const models = answerSets
    .map(({ spec, rows }) => ({ label: spec.label, share: unsureShareIn(rows) }))
    .filter(({ share }) => share > 0.5)
    .map(({ label, share }) => `${label} (${percent(share)})`);
  if (models.length === 0) return [];
  const unsure = answerSets.flatMap(({ rows }) => rows.flat().filter(isUnsure));
  const isMostly = (cause: string): boolean =>
    unsure.filter(({ reason }) => reason === cause).length > unsure.length / 2;
  let remedy = 'Name a model that can decide them with --judge MODEL.';
  if (isMostly('unchecked')) remedy = 'Replace or delete the "unchecked" checks in the pack.';
  if (isMostly('cut-off')) remedy = 'The replies were cut off. Raise --max-tokens.';
  return [`Most tasks are unsure for ${listSome(models)}, so the run has no result. ${remedy}`];
}

/** Weighted, over the tasks that have a reply. */
export function unsureShareIn(rows: readonly (readonly DetailRow[])[]): number {
  const answered = rows.map((repeats) => repeats.filter(isAnswered)).filter(({ length }) => length > 0);
  if (answered.length === 0) return 0;
  const weights = [...weightsOf(answered.map(([first]) => first!))];
  const shares = answered.map((repeats) => meanOf(repeats.map((row) => Number(isUnsure(row)))));
  return sum(shares.map((share, index) => share * weights[index]!)) / sum(weights);
}

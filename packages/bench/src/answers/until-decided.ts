import { SwarphError, sumIfKnown } from '@swarph/base';
import {
  type Item,
  type SequentialComparison,
  type Task,
  compareSequentially,
  itemsOf,
  planLooks,
} from '@swarph/engine';
import { type ModelAnswers, isAnswered, meanDistancesOf } from './model-answers.ts';

/** Asks the tasks look by look, drops each model once it is shown to be beaten, and stops once it is decided. */
export async function askUntilDecided(
  tasks: readonly Task[],
  answerSets: readonly ModelAnswers[],
  ask: (answerSets: readonly ModelAnswers[], taskIds: ReadonlySet<string>) => Promise<void>,
  margin: number | undefined,
): Promise<void> {
  if (answerSets.length < 2) throw new SwarphError('--until-decided compares models, so it needs at least two.');
  const looks = planLooks(itemsOf(tasks));
  // Cached and recorded replies count only from their look on, so that the result does not depend on what was already stored.
  const counted = new Map(
    answerSets.map((answers) => [answers, { ...answers, rows: tasks.map((): ModelAnswers['rows'][number] => []) }]),
  );
  let active = [...answerSets];
  for (const look of looks) {
    const ids = new Set(look.map(({ id }) => id));
    await ask(active, ids);
    for (const answers of active) {
      for (const [index, { id }] of tasks.entries())
        if (ids.has(id)) counted.get(answers)!.rows[index] = answers.rows[index]!;
    }
    const { remaining, isDecided } = compareSoFar(tasks, [...counted.values()], looks, margin);
    active = active.filter(({ spec }) => remaining.includes(spec.label));
    if (isDecided || active.length < 2) break;
  }
  for (const [answers, { rows }] of counted) answers.rows = rows;
}

/** Compares the models that have no gap, on the tasks that each was asked. */
export function compareSoFar(
  tasks: readonly Task[],
  answerSets: readonly ModelAnswers[],
  looks: readonly Item[][],
  margin: number | undefined,
): SequentialComparison {
  const indexOf = new Map(tasks.map(({ id }, index) => [id, index]));
  const rowsOn = ({ rows }: ModelAnswers, { id }: Item): ModelAnswers['rows'][number] => rows[indexOf.get(id)!]!;
  const models = answerSets
    .filter(({ rows }) => rows.flat().every(isAnswered))
    .map((answers) => {
      const rows = looks.flat().map((item) => rowsOn(answers, item));
      const cost = sumIfKnown(rows.flat().map(({ cost_usd }) => cost_usd));
      return { ...meanDistancesOf({ ...answers, rows: rows.filter(({ length }) => length > 0) }), cost };
    });
  return compareSequentially(looks, models, margin);
}

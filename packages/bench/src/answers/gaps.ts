import { counted, groupBy, withCommas } from '@swarph/base';
import type { Task } from '@swarph/engine';
import { type ModelAnswers, judgedPartOf } from './model-answers.ts';

const NOTHING_JUDGED =
  'No task could be judged, so there is no score: rules cannot compare these replies with keys that are sentences. ' +
  'Name a model to decide them with --judge MODEL.';

/**
 * Why a run has no whole result. A cause that stopped the run is given once, not for every model. With `tasks`, it also
 * says if none was judged.
 */
export function describeGaps(
  answerSets: readonly ModelAnswers[],
  stops: readonly string[],
  tasks: readonly Task[] = [],
): string[] {
  const gaps = answerSets.flatMap(({ spec, rows }) => {
    const calls = rows.flat();
    const failed = calls.filter(({ error }) => error !== null);
    if (failed.length === 0) return [];
    const summary = `${spec.label} is incomplete: ${withCommas(failed.length)} of ${counted(calls.length, 'reply', 'replies')} missing.`;
    const byCause = [...groupBy(failed, ({ error }) => error ?? '')].filter(([cause]) => !stops.includes(cause));
    const [commonest] = byCause.sort(([, a], [, b]) => b.length - a.length);
    return [commonest ? `${summary} Task ${commonest[1][0]?.task_id}: ${commonest[0]}` : summary];
  });
  const isNothingJudged = tasks.length > 0 && judgedPartOf(tasks, answerSets).tasks.length === 0;
  return [...stops, ...gaps, ...(isNothingJudged ? [NOTHING_JUDGED] : [])];
}

import { counted, groupBy, withCommas } from '@swarph/base';
import type { ModelAnswers } from './model-answers.ts';

/** Why a run lacks replies. A cause that stopped the run is given once, not for every model. */
export function describeGaps(answerSets: readonly ModelAnswers[], stops: readonly string[]): string[] {
  const gaps = answerSets.flatMap(({ spec, rows }) => {
    const calls = rows.flat();
    const failed = calls.filter(({ error }) => error !== null);
    if (failed.length === 0) return [];
    const summary = `${spec.label} is incomplete: ${withCommas(failed.length)} of ${counted(calls.length, 'reply', 'replies')} missing.`;
    const byCause = [...groupBy(failed, ({ error }) => error ?? '')].filter(([cause]) => !stops.includes(cause));
    const [commonest] = byCause.sort(([, a], [, b]) => b.length - a.length);
    return [commonest ? `${summary} Task ${commonest[1][0]?.task_id}: ${commonest[0]}` : summary];
  });
  return [...stops, ...gaps];
}

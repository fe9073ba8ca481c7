// The harness's own figures, on the harness's own scale.
import { groupBy, sum } from '@swarph/base';
import { meanOf, roundTo4 } from '@swarph/engine';
import type { LoggedRun, Sample } from '@swarph/import';
import type { ScoredSample } from './score-samples.ts';

/** As in the harnesses, a task's repeats are averaged first, and a sample with no score is passed over. */
export function meanScoreOf(
  scored: readonly ScoredSample[],
  scoreOf: (sample: Sample) => number | null,
): number | null {
  const tasks = [...groupBy(scored, ({ task }) => task)].flatMap(([{ weight = 1 }, repeats]) => {
    const scores = repeats.flatMap(({ sample }) => scoreOf(sample) ?? []);
    return scores.length > 0 ? [{ weight, score: meanOf(scores) }] : [];
  });
  if (tasks.length === 0) return null;
  return roundTo4(sum(tasks.map(({ weight, score }) => weight * score)) / sum(tasks.map(({ weight }) => weight)));
}

export function metricsOf(scored: readonly ScoredSample[], { stated = {} }: LoggedRun): Record<string, number> {
  const names = new Set(scored.flatMap(({ sample }) => Object.keys(sample.parts ?? {})));
  const means = [...names].map((name) => [name, meanScoreOf(scored, ({ parts }) => parts?.[name] ?? null)]);
  const figures = Object.entries(stated).map(([name, figure]) => [name, roundTo4(figure)]);
  return Object.fromEntries([...(names.size > 1 ? means : []), ...figures]);
}

import { groupBy } from '@swarph/base';
import { type Item, type Pack, type Task, compareModels } from '@swarph/engine';
import { type Slice, slicesOf, weightedMean } from './slices.ts';
import { type Attempt, attemptsAt } from './strategies.ts';

/** The strategy that takes the best of the others for each task type. */
const BEST_PER_TYPE = 'best-per-type';

/** What a pack gives to a strategy that solves nothing. */
export interface Baseline {
  strategy: string;
  /** Reads as the subject of a sentence: `always answering "SKIP"`. */
  description: string;
  accuracy: number;
  mean_distance: number;
  /** By task. It is 1 where the strategy has no answer. */
  distances: number[];
}

interface Part extends Attempt {
  slice: Slice;
}

/** Best first. */
export function trivialBaselines({ tasks }: Pack): Baseline[] {
  const partsBySlice = slicesOf(tasks).map((slice) =>
    attemptsAt(slice.type, slice.tasks).map((attempt) => ({ ...attempt, slice })),
  );
  const byStrategy = groupBy(partsBySlice.flat(), (part) => part.strategy);
  const baselines = [...byStrategy].map(([strategy, parts]) => assemble(tasks, strategy, parts));
  if (partsBySlice.length > 1) baselines.push(assemble(tasks, BEST_PER_TYPE, partsBySlice.map(bestPart)));
  return baselines.sort((a, b) => a.mean_distance - b.mean_distance);
}

/** Whether a model's per-task distances are lower than the baseline's, by the paired test at the 5% level. */
export function beatsBaseline(items: readonly Item[], distances: readonly number[], baseline: Baseline): boolean {
  const { pairs } = compareModels(items, [
    { label: 'model', distances },
    { label: 'baseline', distances: baseline.distances },
  ]);
  return pairs.some((pair) => pair.significant && pair.difference < 0);
}

function bestPart(parts: readonly Part[]): Part {
  const scored = parts.map((part) => {
    const distances = part.results.map(({ distance }) => distance);
    return { part, mean: weightedMean(part.slice.tasks, distances) };
  });
  return scored.sort((a, b) => a.mean - b.mean)[0]!.part;
}

function assemble(tasks: readonly Task[], strategy: string, parts: readonly Part[]): Baseline {
  const distances = tasks.map(() => 1);
  const accuracies = tasks.map(() => 0);
  for (const { slice, results } of parts) {
    for (const [place, index] of slice.indexes.entries()) {
      distances[index] = results[place]!.distance;
      accuracies[index] = results[place]!.accuracy;
    }
  }
  return {
    strategy,
    description: describe(parts, tasks.length),
    accuracy: weightedMean(tasks, accuracies),
    mean_distance: weightedMean(tasks, distances),
    distances,
  };
}

function describe(parts: readonly Part[], taskCount: number): string {
  const byDescription = groupBy(parts, (part) => part.description);
  const phrases = [...byDescription].map(([description, alike]) => {
    const covered = alike.reduce((count, part) => count + part.slice.tasks.length, 0);
    return covered === taskCount ? description : `${description} (${alike.map((part) => part.slice.type).join(', ')})`;
  });
  return phrases.join(', ');
}

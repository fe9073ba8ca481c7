import { type Task, classOf } from '../pack.ts';
import { roundTo4 } from '../round.ts';
import { type Interval, meanInterval } from './intervals.ts';
import { sumOf, unitTotals, unitsOf } from './units.ts';

/** Unweighted, and counted in replies. A hit is a distance of 0. */
export interface ClassSummary {
  n: number;
  hits: number;
  hit_rate: number;
  mean_distance: number;
}

export interface Summary {
  /** Weighted, over the answered tasks. Null if there are none. */
  mean_distance: number | null;
  /** The 95% interval of `mean_distance`. */
  interval: Interval | null;
  per_class: Record<string, ClassSummary>;
}

/** `distances[i]` holds the scored repeats of `tasks[i]`, and is empty if the task went unanswered. */
export function summarize(tasks: readonly Task[], distances: readonly (readonly number[])[]): Summary {
  const answered = tasks.filter((_, index) => distances[index]?.length);
  if (answered.length === 0) return { mean_distance: null, interval: null, per_class: {} };
  const repeats = distances.filter((scored) => scored.length > 0);
  const units = unitsOf(answered);
  const totals = unitTotals(units, repeats.map(meanOf));
  return {
    mean_distance: roundTo4(sumOf(totals) / units.totalWeight),
    interval: meanInterval(units, totals),
    per_class: perClass(answered, repeats),
  };
}

export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function perClass(tasks: readonly Task[], repeats: readonly (readonly number[])[]): Record<string, ClassSummary> {
  const classes = new Map<string, number[]>();
  tasks.forEach((task, index) => {
    const name = classOf(task);
    const distances = classes.get(name) ?? [];
    classes.set(name, distances);
    for (const distance of repeats[index]!) distances.push(distance);
  });
  // Unlike assignment, `fromEntries` makes `__proto__` an ordinary key.
  return Object.fromEntries([...classes].map(([name, distances]) => [name, summarizeClass(distances)]));
}

function summarizeClass(distances: readonly number[]): ClassSummary {
  const n = distances.length;
  const hits = distances.filter((distance) => distance === 0).length;
  // Sorted, so that the sum does not depend on the order of the tasks.
  const total = sumOf(Float64Array.from(distances).sort());
  return { n, hits, hit_rate: roundTo4(hits / n), mean_distance: roundTo4(total / n) };
}

import { roundTo4 } from '../round.ts';
import { MOST_UNSURE_SHARE, type ModelDistances, countUnsureAsRight, spanOf, unsureShareOf } from './countings.ts';
import { type Interval, differenceInterval, excludesZero } from './intervals.ts';
import type { Item } from './items.ts';
import { normalQuantile } from './normal.ts';
import { holm, signFlipTest } from './sign-flip.ts';
import { spreadTest } from './spread-test.ts';
import { type Units, compareText, sumOf, unitTotals, unitsOf, sumOfSquares } from './units.ts';

export type { ModelDistances };

export const ALPHA = 0.05;
/** Models are alike when every difference is known to be within this distance of 0. */
export const FLAT_WITHIN = 0.05;

export interface Pair {
  a: string;
  b: string;
  /** The mean distance of a minus that of b: negative when a is better. */
  difference: number;
  /** The 95% interval of `difference`, not corrected for the other pairs. */
  interval: Interval;
  /** From the paired sign-flip test, after Holm's correction. */
  p: number;
  /** `p` is at most 5%, and the interval excludes 0. */
  significant: boolean;
  /** Whether it is real depends on how unsure replies are counted. */
  unsure?: boolean;
}

export type Verdict = 'separates' | 'flat' | 'inconclusive';

export interface Discrimination {
  verdict: Verdict;
  /** The chance of a spread this large if the models were alike. */
  p: number;
  /** The worst mean distance minus the best. */
  spread: number;
  /** How many tasks would resolve the spread seen, with 80% power. Null unless inconclusive with a spread above 0. */
  tasks_needed: number | null;
  /** It is inconclusive because of unsure replies, and not for lack of tasks. */
  unsure?: boolean;
}

export interface Comparison {
  pairs: Pair[];
  /** Null with fewer than two models. */
  discrimination: Discrimination | null;
}

interface Column {
  label: string;
  totals: Float64Array;
}

/** A difference is real, and a verdict holds, only if that is so with unsure replies counted wrong and counted right. */
export function compareModels(items: readonly Item[], models: readonly ModelDistances[]): Comparison {
  const ifWrong = compareAsCounted(items, models);
  const countedRight = countUnsureAsRight(models);
  if (!countedRight || !ifWrong.discrimination) return ifWrong;
  const ifRight = compareAsCounted(items, countedRight);
  const pairs = joinCountings(ifWrong.pairs, ifRight.pairs);

  const [first, second] = [ifWrong.discrimination, ifRight.discrimination!];
  const p = Math.max(first.p, second.p);
  // The two countings may separate the models in opposite orders.
  const isReversed = first.verdict === 'separates' && !pairs.some(({ interval }) => excludesZero(interval));
  const mayHideGap =
    first.verdict !== 'separates' && models.some((model) => unsureShareOf(items, model) > MOST_UNSURE_SHARE);
  if (first.verdict !== second.verdict || isReversed || mayHideGap)
    return { pairs, discrimination: { ...first, verdict: 'inconclusive', p, tasks_needed: null, unsure: true } };
  const needed = first.tasks_needed && second.tasks_needed && Math.max(first.tasks_needed, second.tasks_needed);
  return { pairs, discrimination: { ...first, p, tasks_needed: needed } };
}

/**
 * Takes the same pairs, tested with unsure replies counted wrong and counted right. A pair keeps the first difference,
 * and gets the larger p and an interval that spans both.
 */
export function joinCountings(ifWrong: readonly Pair[], ifRight: readonly Pair[]): Pair[] {
  return ifWrong.map((first, index) => {
    const second = ifRight[index]!;
    const isReversed = first.difference * second.difference < 0;
    const significant = first.significant && second.significant && !isReversed;
    return {
      ...first,
      interval: spanOf(first.interval, second.interval),
      p: isReversed ? 1 : Math.max(first.p, second.p),
      significant,
      ...(!significant && (first.significant || second.significant) && { unsure: true }),
    };
  });
}

function compareAsCounted(items: readonly Item[], models: readonly ModelDistances[]): Comparison {
  if (models.length < 2 || items.length === 0) return { pairs: [], discrimination: null };
  const units = unitsOf(items);
  const columns = models.map(({ label, distances }) => {
    if (distances.length !== items.length || !distances.every(Number.isFinite)) {
      throw new RangeError(`${label} needs one distance for each of the ${items.length} tasks to be compared.`);
    }
    return { label, totals: unitTotals(units, distances) };
  });
  const pairs = comparePairs(units, columns);
  return { pairs, discrimination: discriminationOf(units, columns, pairs) };
}

function comparePairs(units: Units, columns: readonly Column[]): Pair[] {
  const modelPairs = columns.flatMap((a, index) => columns.slice(index + 1).map((b) => ({ a, b })));
  const tested = modelPairs.map(({ a, b }) => {
    const differences = subtract(a.totals, b.totals);
    return {
      a: a.label,
      b: b.label,
      difference: roundTo4(sumOf(differences) / units.totalWeight),
      interval: differenceInterval(units, differences),
      p: signFlipTest(differences),
    };
  });
  return correctPairs(tested);
}

export function correctPairs(tested: readonly Omit<Pair, 'significant'>[]): Pair[] {
  const corrected = holm(tested.map(({ p }) => p)).map(roundUp);
  return tested.map((pair, index) => {
    const p = corrected[index]!;
    return { ...pair, p, significant: p <= ALPHA && excludesZero(pair.interval) };
  });
}

function discriminationOf(units: Units, columns: readonly Column[], pairs: readonly Pair[]): Discrimination {
  const bestFirst = columns
    .map((column) => ({ ...column, sum: sumOf(column.totals) }))
    .sort((a, b) => a.sum - b.sum || compareText(a.label, b.label))
    .map(({ totals }) => totals);
  const widestGap = subtract(bestFirst.at(-1)!, bestFirst[0]!);
  const spread = roundTo4(sumOf(widestGap) / units.totalWeight);
  // Shuffling two models is flipping signs, so their pair and the verdict cannot disagree.
  const p = columns.length === 2 ? pairs[0]!.p : roundUp(spreadTest(bestFirst));

  if (p <= ALPHA && pairs.some(({ interval }) => excludesZero(interval)))
    return { verdict: 'separates', p, spread, tasks_needed: null };
  if (pairs.every(({ interval }) => interval.every((end) => Math.abs(end) <= FLAT_WITHIN))) {
    return { verdict: 'flat', p, spread, tasks_needed: null };
  }
  const needed = spread > 0 ? tasksNeeded(units, widestGap, ALPHA / pairs.length) : null;
  return { verdict: 'inconclusive', p, spread, tasks_needed: needed };
}

export function subtract(a: Float64Array, b: Float64Array): Float64Array {
  return a.map((value, unit) => value - b[unit]!);
}

/** To 4 decimals, upwards: a p-value is never shown as 0, or as passing when it does not. */
function roundUp(p: number): number {
  return Math.max(1, Math.ceil(p * 10_000 - 1e-6)) / 10_000;
}

const POWER = 0.8;

/**
 * How many tasks like these would show a gap like this one 80% of the time, at the two-sided level `alpha`.
 * It is Connor's sample size for McNemar's test, which needs only the first two moments of the differences.
 */
function tasksNeeded(units: Units, differences: Float64Array, alpha: number): number {
  const gap = sumOf(differences) / units.totalWeight;
  const noiseIfAlike = Math.sqrt(sumOfSquares(differences));
  const noiseAsSeen = Math.sqrt(sumOfSquares(differences.map((total, unit) => total - units.weights[unit]! * gap)));
  const signal = Math.abs(sumOf(differences));
  const growth = ((normalQuantile(alpha / 2) * noiseIfAlike + normalQuantile(1 - POWER) * noiseAsSeen) / signal) ** 2;
  // The test moves in steps of one unit's difference, so it needs a little more than a smooth one would.
  const step = noiseIfAlike ** 2 / sumOf(differences.map(Math.abs));
  const taskCount = units.order.length;
  return Math.max(taskCount + 1, Math.ceil(taskCount * (growth + (2 * step) / signal)));
}

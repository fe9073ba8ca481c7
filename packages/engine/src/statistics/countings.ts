// An unsure reply may be right or wrong, so a result counts only if it holds with such replies counted both ways.
import { roundTo4 } from '../round.ts';
import type { Interval } from './intervals.ts';
import type { Item } from './items.ts';
import { sumOf, unitTotals, unitsOf } from './units.ts';

/** With more unsure replies than this, two models can differ widely and still look alike under both countings. */
export const MOST_UNSURE_SHARE = 0.2;

/** A model that answered every task. */
export interface ModelDistances {
  label: string;
  /** By item: the mean over its repeats. An unsure reply counts as wrong. */
  distances: readonly number[];
  /** The same, with unsure replies counted as right. It may be absent if none is unsure. */
  distancesIfRight?: readonly number[];
}

/** The same models with their unsure replies counted as right. Undefined if that changes nothing. */
export function countUnsureAsRight(models: readonly ModelDistances[]): ModelDistances[] | undefined {
  const hasUnsure = models.some(({ distances, distancesIfRight }) =>
    distancesIfRight?.some((distance, index) => distance !== distances[index]),
  );
  if (!hasUnsure) return undefined;
  return models.map(({ label, distances, distancesIfRight = distances }) => ({ label, distances: distancesIfRight }));
}

/** Weighted, as a mean distance is. */
export function unsureShareOf(items: readonly Item[], { distances, distancesIfRight }: ModelDistances): number {
  if (!distancesIfRight) return 0;
  const units = unitsOf(items);
  const shares = distances.map((distance, index) => distance - distancesIfRight[index]!);
  return roundTo4(sumOf(unitTotals(units, shares)) / units.totalWeight);
}

/** The narrowest interval that holds both. */
export function spanOf(a: Interval, b: Interval): Interval {
  return [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
}

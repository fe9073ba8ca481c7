import { ALPHA, subtract } from './compare-models.ts';
import { MOST_UNSURE_SHARE, type ModelDistances, countUnsureAsRight, unsureShareOf } from './countings.ts';
import { differenceInterval } from './intervals.ts';
import type { Item } from './items.ts';
import { Z_95, normalQuantile } from './normal.ts';
import { sumOf, unitTotals, unitsOf } from './units.ts';

const POWER = 0.8;

export interface MarginTest {
  label: string;
  /** It is shown to be no further than the margin behind any other model. */
  isWithin: boolean;
  /** How many items would show that 80% of the time. Null if it is shown, or if the gap seen is past the margin. */
  itemsNeeded: number | null;
  /** It is within the margin under one counting of unsure replies, but they leave that unproven. */
  isUnsure?: boolean;
}

interface MarginQuestion {
  candidates: readonly string[];
  margin: number;
}

/** One-sided tests of non-inferiority, which share the 5% among the candidates, under both countings of unsure replies. */
export function testWithinMargin(
  items: readonly Item[],
  models: readonly ModelDistances[],
  question: MarginQuestion,
): MarginTest[] {
  const ifWrong = testAsCounted(items, models, question);
  const countedRight = countUnsureAsRight(models);
  if (!countedRight) return ifWrong;
  const ifRight = testAsCounted(items, countedRight, question);
  const mayHideGap = models.some((model) => unsureShareOf(items, model) > MOST_UNSURE_SHARE);
  return ifWrong.map((first, index) => {
    const second = ifRight[index]!;
    if (first.isWithin && second.isWithin && !mayHideGap) return first;
    if (first.isWithin || second.isWithin) return { ...first, isWithin: false, itemsNeeded: null, isUnsure: true };
    return {
      ...first,
      itemsNeeded: first.itemsNeeded && second.itemsNeeded && Math.max(first.itemsNeeded, second.itemsNeeded),
    };
  });
}

function testAsCounted(
  items: readonly Item[],
  models: readonly ModelDistances[],
  { candidates, margin }: MarginQuestion,
): MarginTest[] {
  const units = unitsOf(items);
  const totalsOf = new Map(models.map(({ label, distances }) => [label, unitTotals(units, distances)]));
  const z = Math.max(Z_95, normalQuantile(ALPHA / Math.max(1, candidates.length)));
  return candidates.map((label) => {
    const open = [...totalsOf]
      .filter(([other]) => other !== label)
      .map(([, totals]) => subtract(totalsOf.get(label)!, totals))
      .map((differences) => ({
        gap: sumOf(differences) / units.totalWeight,
        worst: differenceInterval(units, differences, z)[1],
      }))
      .filter(({ worst }) => worst > margin);
    if (open.length === 0 || open.some(({ gap }) => gap >= margin))
      return { label, isWithin: open.length === 0, itemsNeeded: null };
    const growths = open.map(
      ({ gap, worst }) => (((worst - gap) * (1 + normalQuantile(1 - POWER) / z)) / (margin - gap)) ** 2,
    );
    return { label, isWithin: false, itemsNeeded: Math.ceil(items.length * Math.max(...growths)) };
  });
}

import { ALPHA, subtract } from './compare-models.ts';
import { MOST_UNSURE_SHARE, type ModelDistances, countUnsureAsRight, unsureShareOf } from './countings.ts';
import { differenceInterval } from './intervals.ts';
import type { Item } from './items.ts';
import { Z_95, normalQuantile } from './normal.ts';
import { sumOf, sumOfSquares, unitTotals, unitsOf } from './units.ts';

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
  /** For a run that may stop early: what takes the place of 1.96. */
  z?: number;
}

export interface CostedModel extends ModelDistances {
  /** On these items, in any unit. A model whose cost is unknown counts as the most expensive. */
  cost?: number | null;
}

export interface MarginChoice {
  /** The cheapest model that is shown to be within the margin of every other, and so of the best. */
  label: string | null;
  /** A cheaper model that more items may show to be within it. With no choice, the model that needs the fewest. */
  undecided: { label: string; itemsNeeded: number } | null;
  /** The same for a model that only unsure replies keep from being shown. */
  unsure: string | null;
}

/** The model that leads on these items has to be shown too: on few items, its lead may be chance. */
export function chooseWithinMargin(
  items: readonly Item[],
  models: readonly CostedModel[],
  question: Omit<MarginQuestion, 'candidates'>,
): MarginChoice {
  const units = unitsOf(items);
  const cheapestFirst = models
    .map(({ label, cost, distances }) => ({
      label,
      cost: cost ?? Infinity,
      total: sumOf(unitTotals(units, distances)),
    }))
    .sort((a, b) => (a.cost === b.cost ? a.total - b.total : a.cost - b.cost));
  const candidates = cheapestFirst.map(({ label }) => label);
  const tests = testWithinMargin(items, models, { ...question, candidates });
  const chosen = tests.findIndex(({ isWithin }) => isWithin);

  const rivals = tests.filter((_, index) => chosen < 0 || cheapestFirst[index]!.cost < cheapestFirst[chosen]!.cost);
  const open = rivals.flatMap(({ label, itemsNeeded }) => (itemsNeeded === null ? [] : [{ label, itemsNeeded }]));
  if (chosen < 0) open.sort((a, b) => a.itemsNeeded - b.itemsNeeded);
  return {
    label: tests[chosen]?.label ?? null,
    undecided: open[0] ?? null,
    unsure: rivals.find(({ isUnsure }) => isUnsure)?.label ?? null,
  };
}

/** How many times as many items would narrow an interval's arm to `room`, 80% of the time. */
export function growthToNarrow(arm: number, room: number, z: number): number {
  return ((arm * (1 + normalQuantile(1 - POWER) / z)) / room) ** 2;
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
  { candidates, margin, z: stoppingZ }: MarginQuestion,
): MarginTest[] {
  const units = unitsOf(items);
  const totalsOf = new Map(models.map(({ label, distances }) => [label, unitTotals(units, distances)]));
  const z = stoppingZ ?? Math.max(Z_95, normalQuantile(ALPHA / Math.max(1, candidates.length)));
  // A run that stops early picks the moment before a rare large loss. So the result must hold after one more of those.
  const oneLoss = stoppingZ === undefined ? 0 : sumOfSquares(units.weights) / units.totalWeight ** 2;
  return candidates.map((label) => {
    const open = [...totalsOf]
      .filter(([other]) => other !== label)
      .map(([, totals]) => subtract(totalsOf.get(label)!, totals))
      .map((differences) => ({
        gap: sumOf(differences) / units.totalWeight,
        worst: differenceInterval(units, differences, z)[1] + oneLoss,
      }))
      .filter(({ worst }) => worst > margin);
    if (open.length === 0 || open.some(({ gap }) => gap >= margin))
      return { label, isWithin: open.length === 0, itemsNeeded: null };
    const growths = open.map(({ gap, worst }) => growthToNarrow(worst - gap, margin - gap, z));
    return { label, isWithin: false, itemsNeeded: Math.ceil(items.length * Math.max(...growths)) };
  });
}

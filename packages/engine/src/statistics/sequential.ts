// A group sequential design with the boundaries of Wang and Tsiatis (1987): results are looked at a fixed number of
// times, and an early look needs stronger evidence, so that the error rate over all looks stays at 5%.
import { roundTo4 } from '../round.ts';
import { ALPHA, type ModelDistances, type Pair, correctPairs, joinCountings, subtract } from './compare-models.ts';
import { countUnsureAsRight } from './countings.ts';
import { type CostedModel, type MarginChoice, chooseWithinMargin, growthToNarrow } from './good-enough.ts';
import { differenceInterval } from './intervals.ts';
import type { Item } from './items.ts';
import { findWhere, normalDensity, normalTail } from './normal.ts';
import { shuffled } from './random.ts';
import { type Units, sumOf, sumOfSquares, unitTotals, unitsOf } from './units.ts';

const MOST_LOOKS = 20;
/** The normal approximation needs this many units at the first look. */
const LEAST_UNITS_PER_LOOK = 10;
/** 0 is O'Brien and Fleming's boundary, and 0.5 is Pocock's. */
const SHAPE = 0.2;
/** Most choices within a margin are clear at once, so that test spends its chances early. */
const MARGIN_SHAPE = 0.5;
const GRID_POINTS = 80;

export interface SequentialComparison {
  /** Each on the items that both models answered, with a p-value and an interval that allow for every look. */
  pairs: Pair[];
  /** The models that are still to be asked. With a margin, a beaten model stays while it looks to be within that. */
  remaining: string[];
  /** Only with a margin. */
  choice?: MarginChoice;
  /** One model remains, or one is shown to be within the margin. */
  isDecided: boolean;
  /** About how many items in all would decide it. Null if it is decided, or if more items would not help. */
  itemsNeeded: number | null;
}

/** The items that each look adds, in a seeded random order. A group stays whole. */
export function planLooks<Planned extends Item>(items: readonly Planned[]): Planned[][] {
  const { order, unitOfItem, weights } = unitsOf(items);
  const units = Array.from(weights, (): Planned[] => []);
  for (const index of order) units[unitOfItem[index]!]!.push(items[index]!);
  const drawn = shuffled(units);
  const count = Math.max(1, Math.min(MOST_LOOKS, Math.floor(drawn.length / LEAST_UNITS_PER_LOOK)));
  const endOf = (look: number): number => Math.round((look * drawn.length) / count);
  return Array.from({ length: count }, (_, look) => drawn.slice(endOf(look), endOf(look + 1)).flat());
}

/**
 * Each model has its distances on the items of the first looks, in the order of `looks.flat()`. One that has fewer than
 * the others was dropped earlier. Every result holds with unsure replies counted wrong, and counted right.
 */
export function compareSequentially(
  looks: readonly (readonly Item[])[],
  models: readonly CostedModel[],
  margin?: number,
): SequentialComparison {
  const ifWrong = testPairs(looks, models);
  const countedRight = countUnsureAsRight(models);
  const pairs = countedRight ? joinCountings(ifWrong, testPairs(looks, countedRight)) : ifWrong;
  const asked = Math.max(0, ...models.map(({ distances }) => distances.length));
  const contenders = models.filter(({ distances }) => distances.length === asked);
  const pairsAmong = (some: readonly CostedModel[]): Pair[] =>
    pairs.filter(({ a, b }) => some.some(({ label }) => label === a) && some.some(({ label }) => label === b));

  const beaten = pairsAmong(contenders)
    .filter(({ significant, difference }) => significant && Math.abs(difference) >= (margin ?? 0))
    .map(({ a, b, difference }) => (difference > 0 ? a : b));
  const left = contenders.filter(({ label }) => !beaten.includes(label));
  const standing = { pairs, remaining: left.map(({ label }) => label) };
  if (asked === 0) return { ...standing, isDecided: false, itemsNeeded: null };

  const items = looks.flat().slice(0, asked);
  if (margin === undefined) {
    const isDecided = left.length === 1;
    return { ...standing, isDecided, itemsNeeded: isDecided ? null : itemsToSeparate(pairsAmong(left), asked) };
  }
  // Every model but the best could be chosen wrongly, so they share the chance of that.
  const z = levelFor(ALPHA / Math.max(1, models.length - 1), looks.length, MARGIN_SHAPE);
  const choice = chooseWithinMargin(items, left, { margin, z });
  const isDecided = choice.label !== null;
  return { ...standing, choice, isDecided, itemsNeeded: isDecided ? null : (choice.undecided?.itemsNeeded ?? null) };
}

/** The leader has to beat each of the others, so its closest rival sets the number. */
function itemsToSeparate(pairs: readonly Pair[], asked: number): number | null {
  const behind = new Set(pairs.map(({ a, b, difference }) => (difference > 0 ? a : b)));
  const ofLeader = pairs.filter(({ a, b }) => !behind.has(a) || !behind.has(b));
  if (ofLeader.length === 0 || ofLeader.some(({ difference, unsure }) => difference === 0 || unsure)) return null;
  const z = criticalZ(MOST_LOOKS, MOST_LOOKS);
  const growths = ofLeader.map(({ difference, interval: [low, high] }) =>
    growthToNarrow((high - low) / 2, Math.abs(difference), z),
  );
  return Math.max(asked + 1, Math.ceil(asked * Math.max(...growths)));
}

function testPairs(looks: readonly (readonly Item[])[], models: readonly ModelDistances[]): Pair[] {
  const taken = unitsAfterEach(looks)
    .filter(({ order }) => order.length > 0 && models.some(({ distances }) => distances.length >= order.length))
    .map((units) => ({
      units,
      totals: models.map(({ distances }) =>
        distances.length < units.order.length ? null : unitTotals(units, distances),
      ),
    }));

  const tested = models.flatMap((a, first) =>
    models.slice(first + 1).flatMap((b, offset) => {
      const shared = taken.flatMap(({ units, totals }) => {
        const [ofA, ofB] = [totals[first], totals[first + 1 + offset]];
        return ofA && ofB ? [{ units, differences: subtract(ofA, ofB) }] : [];
      });
      const last = shared.at(-1);
      if (!last) return [];
      const evidence = shared.map(
        ({ units, differences }, look) => zOf(units, differences) / boundaryShape(look + 1, looks.length, SHAPE),
      );
      return {
        a: a.label,
        b: b.label,
        difference: roundTo4(sumOf(last.differences) / last.units.totalWeight),
        interval: differenceInterval(last.units, last.differences, criticalZ(shared.length, looks.length)),
        p: chanceOfCrossing(Math.max(...evidence), looks.length, SHAPE),
      };
    }),
  );
  return correctPairs(tested);
}

const knownUnits = new WeakMap<object, Units[]>();

/** A run compares at every look, and each comparison needs those of all the looks before it. */
function unitsAfterEach(looks: readonly (readonly Item[])[]): Units[] {
  if (!knownUnits.has(looks))
    knownUnits.set(
      looks,
      looks.map((_, look) => unitsOf(looks.slice(0, look + 1).flat())),
    );
  return knownUnits.get(looks)!;
}

/** What takes the place of 1.96 at a look, counted from 1. Intervals made with it hold wherever the run stops. */
export function criticalZ(look: number, lookCount: number): number {
  return levelFor(ALPHA, lookCount, SHAPE) * boundaryShape(look, lookCount, SHAPE);
}

/** The boundary at the last look that equal models cross, on either side and at any look, with this chance. */
function levelFor(alpha: number, lookCount: number, shape: number): number {
  return findWhere((level) => chanceOfCrossing(level, lookCount, shape) <= alpha, 1, 7);
}

function boundaryShape(look: number, lookCount: number, shape: number): number {
  return (look / lookCount) ** (shape - 0.5);
}

/**
 * The sum of the differences, in standard deviations of that sum under random signs. Two made-up units of +1 and -1 are
 * added, as for the interval: a run of small leads proves little while one large loss could undo it.
 */
function zOf({ weights, totalWeight }: Units, differences: Float64Array): number {
  const padding = 2 * (sumOfSquares(weights) / totalWeight) ** 2;
  return Math.abs(sumOf(differences)) / Math.sqrt(sumOfSquares(differences) + padding);
}

const knownChances = new Map<string, number>();

/** The chance that equal models cross the boundary of this level at some look. The level is rounded down. */
function chanceOfCrossing(exactLevel: number, lookCount: number, shape: number): number {
  const level = Math.min(8, Math.floor(exactLevel * 100) / 100);
  const key = `${level} ${lookCount} ${shape}`;
  if (!knownChances.has(key)) knownChances.set(key, level < 0.5 ? 1 : integrateWalk(level, lookCount, shape));
  return knownChances.get(key)!;
}

/** Follows a random walk from look to look on a grid, as Armitage, McPherson and Rowe (1969) do. */
function integrateWalk(level: number, lookCount: number, shape: number): number {
  let inside = [{ at: 0, chance: 1 }];
  let crossed = 0;
  for (let look = 1; look <= lookCount; look++) {
    const bound = level * boundaryShape(look, lookCount, shape) * Math.sqrt(look);
    for (const { at, chance } of inside) crossed += 2 * chance * normalTail(bound - at);
    const [before, width] = [inside, (2 * bound) / GRID_POINTS];
    inside = Array.from({ length: GRID_POINTS }, (_, point) => {
      const at = -bound + (point + 0.5) * width;
      return { at, chance: width * before.reduce((sum, from) => sum + from.chance * normalDensity(at - from.at), 0) };
    });
  }
  return Math.min(1, crossed);
}

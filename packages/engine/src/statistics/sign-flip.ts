import { Random } from './random.ts';
import { sumOf, sumOfSquares } from './units.ts';

export const SHUFFLES = 3999;
/** Shuffled statistics within this share of the real one are ties that rounding has split. */
export const TIE_TOLERANCE = 1e-9;

/** The largest differences are flipped one by one. The rest are too many and too small to differ from a normal sum. */
const MOST_FLIPPED = 256;
/** With this many shuffles as extreme as the real result, p is known well enough to stop. */
const ENOUGH_EXTREME = 30;

/**
 * The two-sided p-value of the paired sign-flip test, given each unit's weighted difference.
 * `pairCount` tests share the 5%, so each may need more shuffles to reach a p that is small enough.
 */
export function signFlipTest(differences: Float64Array, pairCount: number): number {
  const sizes = differences.map(Math.abs).sort();
  const untied = sizes.subarray(sizes.lastIndexOf(0) + 1);
  if (untied.length === 0) return 1;
  if (untied[0]! >= untied.at(-1)! * (1 - TIE_TOLERANCE)) {
    const wins = differences.reduce((count, difference) => (difference > 0 ? count + 1 : count), 0);
    return signTest(Math.min(wins, untied.length - wins), untied.length);
  }
  const observed = Math.abs(sumOf(differences)) - TIE_TOLERANCE * untied.at(-1)!;
  return observed <= 0 ? 1 : estimateByFlipping(untied, observed, Math.max(SHUFFLES, 100 * pairCount));
}

/** When all differences have one size, flipping signs is tossing coins, and p is exact. */
function signTest(fewerWins: number, tosses: number): number {
  let logChance = -tosses * Math.LN2;
  let tail = 0;
  for (let wins = 0; wins <= fewerWins; wins++) {
    tail += Math.exp(logChance);
    logChance += Math.log((tosses - wins) / (wins + 1));
  }
  return Math.min(1, 2 * tail);
}

function estimateByFlipping(ascending: Float64Array, observed: number, mostShuffles: number): number {
  // Hoeffding's inequality bounds p from above. Below what shuffling could show, there is no need to shuffle.
  const bound = 2 * Math.exp(-(observed ** 2) / (2 * sumOfSquares(ascending)));
  if (bound < 1 / (mostShuffles + 1)) return bound;

  const flipped = ascending.subarray(-MOST_FLIPPED);
  const restDeviation = Math.sqrt(sumOfSquares(ascending.subarray(0, -MOST_FLIPPED)));
  const random = new Random();
  let extreme = 0;
  let shuffles = 0;
  for (; shuffles < SHUFFLES || (shuffles < mostShuffles && extreme < ENOUGH_EXTREME); shuffles++) {
    const sum = sumWithRandomSigns(flipped, random) + restDeviation * random.normal();
    if (Math.abs(sum) >= observed) extreme++;
  }
  return (extreme + 1) / (shuffles + 1);
}

function sumWithRandomSigns(sizes: Float64Array, random: Random): number {
  let sum = 0;
  let bits = 0;
  for (let index = 0; index < sizes.length; index++) {
    bits = index % 32 === 0 ? random.bits() : bits >> 1;
    sum += sizes[index]! * (2 * (bits & 1) - 1);
  }
  return sum;
}

/** Holm's step-down correction, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const ascending = pValues.map((p, index) => ({ p, index })).sort((a, b) => a.p - b.p);
  const corrected = [...pValues];
  let highest = 0;
  for (const [rank, { p, index }] of ascending.entries()) {
    highest = Math.max(highest, Math.min(1, p * (pValues.length - rank)));
    corrected[index] = highest;
  }
  return corrected;
}

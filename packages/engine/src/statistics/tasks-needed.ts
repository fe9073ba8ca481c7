import { type Units, sumOf, sumOfSquares } from './units.ts';

const POWER = 0.8;

/**
 * How many tasks like these would show a gap like this one 80% of the time, at the two-sided level `alpha`.
 * It is Connor's sample size for McNemar's test, which needs only the first two moments of the differences.
 */
export function tasksNeeded(units: Units, differences: Float64Array, alpha: number): number {
  const gap = sumOf(differences) / units.totalWeight;
  const noiseIfAlike = Math.sqrt(sumOfSquares(differences));
  const noiseAsSeen = Math.sqrt(sumOfSquares(differences.map((total, unit) => total - units.weights[unit]! * gap)));
  const signal = Math.abs(sumOf(differences));
  const growth = ((zAbove(alpha / 2) * noiseIfAlike + zAbove(1 - POWER) * noiseAsSeen) / signal) ** 2;
  // The test moves in steps of one unit's difference, so it needs a little more than a smooth one would.
  const step = noiseIfAlike ** 2 / sumOf(differences.map(Math.abs));
  const taskCount = units.order.length;
  return Math.max(taskCount + 1, Math.ceil(taskCount * (growth + (2 * step) / signal)));
}

/** The normal quantile with `tail` above it, for a tail of at most 0.5 (Abramowitz and Stegun 26.2.23). */
function zAbove(tail: number): number {
  const t = Math.sqrt(-2 * Math.log(tail));
  return t - (2.515517 + 0.802853 * t + 0.010328 * t ** 2) / (1 + 1.432788 * t + 0.189269 * t ** 2 + 0.001308 * t ** 3);
}

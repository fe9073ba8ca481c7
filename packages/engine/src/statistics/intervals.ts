import { roundTo4 } from '../round.ts';
import { Z_95 } from './normal.ts';
import { type Units, sumOf, sumOfSquares } from './units.ts';

export type Interval = [low: number, high: number];

/** Made-up observations at both ends of the possible range, which keep an interval honest on few tasks. */
interface Padding {
  lowest: number;
  countAtEachEnd: number;
}

/** For one model's mean distance. On right/wrong tasks of equal weight this is the Agresti-Coull interval. */
export function meanInterval(units: Units, totals: Float64Array, z: number = Z_95): Interval {
  let [low, high] = paddedInterval(units, totals, { lowest: 0, countAtEachEnd: z ** 2 / 2 }, z);
  // Any one unit may have gone the other way. That reaches past the normal interval only where a unit is very heavy.
  const total = sumOf(totals);
  for (let unit = 0; unit < totals.length; unit++) {
    const others = total - totals[unit]!;
    low = Math.min(low, others / units.totalWeight);
    high = Math.max(high, (others + units.weights[unit]!) / units.totalWeight);
  }
  return [roundTo4(low), roundTo4(high)];
}

/** For a mean paired difference. On right/wrong tasks of equal weight this is the Bonett-Price interval. */
export function differenceInterval(units: Units, differences: Float64Array, z: number = Z_95): Interval {
  return paddedInterval(units, differences, { lowest: -1, countAtEachEnd: 1 }, z);
}

export function excludesZero([low, high]: Interval): boolean {
  return low > 0 || high < 0;
}

function paddedInterval(units: Units, totals: Float64Array, { lowest, countAtEachEnd }: Padding, z: number): Interval {
  // The weight of the unit that a typical piece of the score comes from: a few heavy units are few tasks.
  const weight = sumOfSquares(units.weights) / units.totalWeight;
  const totalWeight = units.totalWeight + 2 * countAtEachEnd * weight;
  const centre = (sumOf(totals) + countAtEachEnd * weight * (lowest + 1)) / totalWeight;
  let squares = countAtEachEnd * weight ** 2 * ((lowest - centre) ** 2 + (1 - centre) ** 2);
  for (let unit = 0; unit < totals.length; unit++) squares += (totals[unit]! - units.weights[unit]! * centre) ** 2;
  // Never so small that rounding would close the interval.
  const margin = Math.max(1e-4, (z * Math.sqrt(squares)) / totalWeight);
  return [roundTo4(Math.max(lowest, centre - margin)), roundTo4(Math.min(1, centre + margin))];
}

/** Rounds the exact value of the double to 4 decimals, with ties going to the even digit. */
export function roundTo4(value: number): number {
  if (Number.isInteger(value)) return value + 0;
  // `toFixed` is exact too, but sends ties away from zero. The only exact ties are odd multiples of 1/32.
  if (Math.abs(value * 32) % 2 === 1) return (2 * Math.round(value * 5000)) / 10_000;
  // Adding 0 turns -0 into 0.
  return Number(value.toFixed(4)) + 0;
}

const STORED_STEP = 0.0001;

/**
 * For printing. Rounding a stored figure again can be off by one: 30 of 38 is stored as 0.7895, and is 78.9%.
 * The stored figure stays unless it is a rounding of `exact`, since in an older run it may cover other tasks.
 */
export function refined<Stored extends number | null>(stored: Stored, exact: number): Stored {
  return stored !== null && Math.abs(stored - exact) < STORED_STEP ? (exact as Stored) : stored;
}

/** As `refined`, for a share of `whole` that is likely to be a whole count. */
export function refinedShare<Stored extends number | null>(stored: Stored, whole: number): Stored {
  return refined(stored, Math.round((stored ?? 0) * whole) / whole);
}

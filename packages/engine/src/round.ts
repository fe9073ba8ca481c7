/** Rounds the exact value of the double to 4 decimals, with ties going to the even digit. */
export function roundTo4(value: number): number {
  if (Number.isInteger(value)) return value + 0;
  // `toFixed` is exact too, but sends ties away from zero. The only exact ties are odd multiples of 1/32.
  if (Math.abs(value * 32) % 2 === 1) return (2 * Math.round(value * 5000)) / 10_000;
  // Adding 0 turns -0 into 0.
  return Number(value.toFixed(4)) + 0;
}

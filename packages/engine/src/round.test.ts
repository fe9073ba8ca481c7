import { expect, test } from 'vitest';
import { roundTo4 } from './round.ts';

test.each([
  [1 / 32, 0.0312],
  [3 / 32, 0.0938],
  [-5 / 32, -0.1562],
  [2 / 3, 0.6667],
  // Only a tie to the eye: the double is a little under it.
  [0.00015, 0.0001],
  [-1e-9, 0],
  [-0, 0],
])('%d rounds to %d', (value, rounded) => {
  expect(roundTo4(value)).toBe(rounded);
});

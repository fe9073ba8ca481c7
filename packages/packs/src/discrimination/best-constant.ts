interface Key {
  size: number;
  weight: number;
}

interface Candidate {
  value: number;
  /** The sum of weight times (1 - distance). */
  gain: number;
}

/** The number with the lowest weighted distance to all of `keys`. */
export function bestConstant(keys: readonly number[], weights: Float64Array): number {
  const withSign = (sign: number): Key[] =>
    keys.flatMap((key, index) => (Math.sign(key) === sign ? [{ size: Math.abs(key), weight: weights[index]! }] : []));
  const positive = bestSize(withSign(1));
  const negative = bestSize(withSign(-1));
  const zeroGain = withSign(0).reduce((gain, { weight }) => gain + weight, 0);
  if (zeroGain >= positive.gain && zeroGain >= negative.gain) return 0;
  return positive.gain >= negative.gain ? positive.value : -negative.value;
}

/**
 * A constant c gains c/key from each key above it, 2 - c/key from each key down to c/2, and nothing from the rest.
 * The total peaks only at keys, so running sums let each key be tried in constant time.
 */
function bestSize(keys: Key[]): Candidate {
  keys.sort((a, b) => b.size - a.size);
  const weightBefore = new Float64Array(keys.length + 1);
  const slopeBefore = new Float64Array(keys.length + 1);
  keys.forEach(({ size, weight }, index) => {
    weightBefore[index + 1] = weightBefore[index]! + weight;
    slopeBefore[index + 1] = slopeBefore[index]! + weight / size;
  });

  let best: Candidate = { value: 0, gain: 0 };
  let end = 0;
  keys.forEach(({ size }, index) => {
    while (end < keys.length && keys[end]!.size >= size / 2) end++;
    const fromAbove = size * slopeBefore[index]!;
    const fromBelow =
      2 * (weightBefore[end]! - weightBefore[index]!) - size * (slopeBefore[end]! - slopeBefore[index]!);
    if (fromAbove + fromBelow > best.gain) best = { value: size, gain: fromAbove + fromBelow };
  });
  return best;
}

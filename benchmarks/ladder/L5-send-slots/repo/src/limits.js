export function checkWeight(weight, limits) {
  const tooSmall = limits.find(({ capacity }) => weight > capacity);
  if (tooSmall) throw new RangeError(`A weight of ${weight} can never fit in ${tooSmall.capacity}`);
}

export function longestWindow(limits) {
  return Math.max(0, ...limits.map(({ window }) => window));
}

import { isSameResult, unwrap } from './result.js';

/** A formula's view of the sheet, which notes what the formula depends on. */
export function createReader(source) {
  const checks = [];
  return {
    valueAt(address) {
      const result = source.resultAt(address);
      checks.push((now) => isSameResult(now.resultAt(address), result));
      return unwrap(result);
    },
    filledIn(range) {
      const addresses = source.filledIn(range);
      checks.push((now) => now.filledIn(range).join() === addresses.join());
      return addresses;
    },
    dependencies: () => checks,
  };
}

/** In the order of reading: after the first change, the formula may no longer read the rest. */
export function areUnchanged(dependencies, source) {
  return dependencies.every((isUnchanged) => isUnchanged(source));
}

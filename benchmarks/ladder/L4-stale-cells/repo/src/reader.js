import { compareAddresses } from './address.js';
import { isSameResult, unwrap } from './result.js';

/** A formula's view of the sheet, which notes what the formula depends on. */
export function createReader(source) {
  const seen = new Map();
  return {
    valueAt(address) {
      const value = unwrap(source.resultAt(address));
      seen.set(address, { value });
      return value;
    },
    filledIn: (range) => source.filledIn(range),
    dependencies: () => [...seen].sort(([a], [b]) => compareAddresses(a, b)),
  };
}

export function areUnchanged(dependencies, source) {
  return dependencies.every(([address, result]) => isSameResult(source.resultAt(address), result));
}

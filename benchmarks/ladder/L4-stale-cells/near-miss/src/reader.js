import { compareAddresses } from './address.js';
import { isSameResult, unwrap } from './result.js';

/** A formula's view of the sheet, which notes what the formula depends on. */
export function createReader(source) {
  const seen = new Map();
  const ranges = [];
  return {
    valueAt(address) {
      const value = unwrap(source.resultAt(address));
      seen.set(address, { value });
      return value;
    },
    filledIn(range) {
      ranges.push([range, source.filledIn(range).join()]);
      return source.filledIn(range);
    },
    dependencies: () => ({ ranges, cells: [...seen].sort(([a], [b]) => compareAddresses(a, b)) }),
  };
}

export function areUnchanged({ ranges, cells }, source) {
  if (ranges.some(([range, filled]) => source.filledIn(range).join() !== filled)) return false;
  return cells.every(([address, result]) => isSameResult(source.resultAt(address), result));
}

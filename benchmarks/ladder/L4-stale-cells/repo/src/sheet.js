import { compareAddresses, isInRange, parseAddress } from './address.js';
import { evaluate } from './evaluate.js';
import { parseFormula } from './parse.js';
import { areUnchanged, createReader } from './reader.js';
import { CYCLE, capture } from './result.js';

export function createSheet({ onEvaluate = () => {} } = {}) {
  const cells = new Map();
  const inProgress = new Set();
  const source = { resultAt, filledIn };
  // Nothing is recalculated on a change. A formula checks its dependencies when it is next needed.
  let revision = 0;

  function filledIn(range) {
    return [...cells.keys()].filter((address) => isInRange(address, range)).sort(compareAddresses);
  }

  function resultAt(address) {
    const cell = cells.get(address);
    if (!cell?.formula) return { value: cell?.value ?? 0 };
    if (inProgress.has(address)) return { error: CYCLE };
    if (cell.checkedAt !== revision) refresh(address, cell);
    return cell.result;
  }

  function refresh(address, cell) {
    inProgress.add(address);
    try {
      if (!cell.result || !areUnchanged(cell.dependencies, source)) {
        onEvaluate(address);
        const reader = createReader(source);
        cell.result = capture(() => evaluate(cell.formula, reader));
        cell.dependencies = reader.dependencies();
      }
      cell.checkedAt = revision;
    } finally {
      inProgress.delete(address);
    }
  }

  return {
    set(address, content) {
      parseAddress(address);
      const before = cells.get(address);
      if (content === null) cells.delete(address);
      else cells.set(address, typeof content === 'string' ? { formula: parseFormula(content) } : { value: content });
      if (before?.formula || (before?.value ?? 0) !== (content ?? 0)) revision++;
    },
    get(address) {
      const { value, error } = resultAt(address);
      return error ?? value;
    },
  };
}

export const DIVISION_BY_ZERO = '#DIV/0!';
export const CYCLE = '#CYCLE!';

export class CellError extends Error {}

/** Runs an evaluation, and gives `{ value }` or `{ error }`. */
export function capture(evaluation) {
  try {
    return { value: evaluation() };
  } catch (error) {
    if (error instanceof CellError) return { error: error.message };
    throw error;
  }
}

export function unwrap(result) {
  if (result.error) throw new CellError(result.error);
  return result.value;
}

export function isSameResult(a, b) {
  return a.value === b.value;
}

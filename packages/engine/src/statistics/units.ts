import type { Task } from '../pack.ts';

/** The independent pieces of evidence in a pack: each group, and each task that has no group. */
export interface Units {
  /** Task indexes by id. Sums run in this order, so that shuffling a pack changes not even their last bit. */
  order: number[];
  /** By task index. */
  unitOfTask: Uint32Array;
  /** By task index. */
  taskWeights: Float64Array;
  /** By unit: the sum of its tasks' weights. */
  weights: Float64Array;
  totalWeight: number;
}

export function unitsOf(tasks: readonly Task[]): Units {
  const ids = tasks.map((task) => task.id);
  const order = ids.map((_, index) => index).sort((a, b) => compareText(ids[a]!, ids[b]!));
  const taskWeights = weightsOf(tasks);
  const unitOfTask = new Uint32Array(tasks.length);
  const unitOfGroup = new Map<string, number>();
  const weights = new Float64Array(tasks.length);
  let count = 0;
  for (const index of order) {
    const group = String(tasks[index]!.meta?.group ?? '');
    const unit = unitOfGroup.get(group) ?? count++;
    if (group !== '') unitOfGroup.set(group, unit);
    unitOfTask[index] = unit;
    weights[unit]! += taskWeights[index]!;
  }
  return { order, unitOfTask, taskWeights, weights: weights.subarray(0, count), totalWeight: sumOf(weights) };
}

/** The tasks' weights, scaled so that the largest is near 1 and no sum or square overflows or vanishes. */
export function weightsOf(tasks: readonly Task[]): Float64Array {
  const largest = tasks.reduce((most, task) => Math.max(most, task.weight ?? 1), 0);
  // Dividing by a power of two is exact.
  const scale = 2 ** Math.min(1023, Math.floor(Math.log2(largest)));
  const weights = new Float64Array(tasks.length);
  tasks.forEach((task, index) => (weights[index] = (task.weight ?? 1) / scale));
  return weights;
}

/** By unit: the sum of weight times distance. */
export function unitTotals(units: Units, distances: readonly number[]): Float64Array {
  const totals = new Float64Array(units.weights.length);
  for (const index of units.order) totals[units.unitOfTask[index]!]! += units.taskWeights[index]! * distances[index]!;
  return totals;
}

export function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index]!;
  return sum;
}

export function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index]! ** 2;
  return sum;
}

/** By code unit, which no locale changes. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

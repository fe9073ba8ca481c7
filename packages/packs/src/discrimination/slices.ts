import { groupBy } from '@swarph/base';
import { type Task, type TaskType, roundTo4, weightsOf } from '@swarph/engine';

/** The tasks of one type, and the index of each in the pack. */
export interface Slice {
  type: TaskType;
  indexes: number[];
  tasks: Task[];
}

export function slicesOf(tasks: readonly Task[]): Slice[] {
  const byType = groupBy(tasks.keys(), (index) => tasks[index]!.type);
  return [...byType].map(([type, indexes]) => ({ type, indexes, tasks: indexes.map((index) => tasks[index]!) }));
}

export function weightedMean(tasks: readonly Task[], values: readonly number[]): number {
  const weights = weightsOf(tasks);
  let total = 0;
  let totalWeight = 0;
  for (let index = 0; index < weights.length; index++) {
    total += weights[index]! * values[index]!;
    totalWeight += weights[index]!;
  }
  return roundTo4(total / totalWeight);
}

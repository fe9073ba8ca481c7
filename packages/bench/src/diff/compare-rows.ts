// One model's two runs, task by task.
import { groupBy, sum, sumIfKnown } from '@swarph/base';
import { type Interval, type Item, type Pair, compareModels, estimateMean, meanOf, roundTo4 } from '@swarph/engine';
import {
  type Counting,
  type DetailRow,
  IF_RIGHT,
  IF_WRONG,
  distancesOf,
  isAnswered,
  isUnsure,
} from '../answers/model-answers.ts';

const ALPHA = 0.05;

export interface Flip {
  task_id: string;
  /** Distances, with an unsure reply counted as wrong. */
  before: number;
  after: number;
  /** Some repeat is unsure. */
  unsure_before: boolean;
  unsure_after: boolean;
  /** With repeats, an answer of the worst repeat on the worse side, and of the best on the other. */
  answer_before: string | null;
  answer_after: string | null;
}

export interface Change {
  /** How many tasks are compared. */
  tasks: number;
  /** Mean distances. */
  before: number;
  after: number;
  /** After minus before: positive is worse. */
  difference: number;
  interval: Interval;
  /** From the paired test, corrected for the number of models, or of classes. */
  p: number;
}

export interface ClassChange extends Change {
  class: string;
}

export interface SharedTask extends Flip {
  item: Item;
  class: string;
  rows: [before: DetailRow[], after: DetailRow[]];
}

/** The tasks that were answered in both runs. */
export function shareTasks(before: readonly DetailRow[], after: readonly DetailRow[]): SharedTask[] {
  const earlier = groupBy(before, ({ task_id }) => task_id);
  const answerOf = (rows: DetailRow[], isWorse: boolean): string | null =>
    rows.toSorted((a, b) => (a.distance ?? IF_WRONG) - (b.distance ?? IF_WRONG)).at(isWorse ? -1 : 0)!.answer;
  return [...groupBy(after, ({ task_id }) => task_id)].flatMap(([id, now]): SharedTask[] => {
    const then = earlier.get(id);
    if (!then || ![...then, ...now].every(isAnswered)) return [];
    const { weight, group, unit = group, cls } = now[0]!;
    const distances = distancesAsCounted([then, now], IF_WRONG);
    const isWorse = distances.after > distances.before;
    return [
      {
        task_id: id,
        ...distances,
        unsure_before: then.some(isUnsure),
        unsure_after: now.some(isUnsure),
        answer_before: answerOf(then, !isWorse),
        answer_after: answerOf(now, isWorse),
        item: { id, weight, group: unit },
        class: cls,
        rows: [then, now],
      },
    ];
  });
}

export function withUnsureAsRight(task: SharedTask): SharedTask {
  return { ...task, ...distancesAsCounted(task.rows, IF_RIGHT) };
}

function distancesAsCounted([then, now]: SharedTask['rows'], counting: Counting): Pick<Flip, 'before' | 'after'> {
  const meanDistance = (rows: DetailRow[]): number => roundTo4(meanOf(distancesOf(rows, counting)));
  return { before: meanDistance(then), after: meanDistance(now) };
}

export function measureChange(tasks: readonly SharedTask[]): Change {
  const items = tasks.map(({ item }) => item);
  const sides = (['after', 'before'] as const).map((label) => ({ label, distances: tasks.map((task) => task[label]) }));
  const [{ difference, interval, p }] = compareModels(items, sides).pairs as [Pair];
  const [after, before] = sides.map(({ distances }) => estimateMean(items, distances).mean) as [number, number];
  return { tasks: tasks.length, before, after, difference, interval, p };
}

/**
 * For each model, the classes that really got worse. By Tarone's correction, a class counts towards the number of
 * tests only if enough of its tasks changed for it to be able to fail one.
 */
export function findWorseClasses(models: readonly (readonly SharedTask[])[]): ClassChange[][] {
  const classesOf = models.map((tasks) => {
    const classes = [...groupBy(tasks, (task) => task.class)];
    const leastP = (members: SharedTask[]): number =>
      2 ** (1 - members.filter(({ before, after }) => before !== after).length);
    return classes.length > 1 ? classes.map(([name, members]) => ({ name, members, leastP: leastP(members) })) : [];
  });
  let tests = 1;
  while (classesOf.flat().filter(({ leastP }) => leastP <= ALPHA / tests).length > tests) tests += 1;
  return classesOf.map((classes) =>
    classes
      .filter(({ leastP }) => leastP <= ALPHA / tests)
      .map(({ name, members }) => ({ class: name, ...measureChange(members) }))
      .map((change) => ({ ...change, p: Math.min(1, roundTo4(change.p * tests)) }))
      .filter(({ difference, p }) => difference > 0 && p <= ALPHA),
  );
}

export interface Usage {
  /** For one pass over the compared tasks. Null when unknown. */
  cost_usd: number | null;
  mean_latency_s: number | null;
}

export function measureUsage(tasks: readonly SharedTask[], side: 0 | 1): Usage {
  const repeats = tasks.map(({ rows }) => rows[side]);
  const cost = sumIfKnown(
    repeats.flatMap((rows) => rows.map(({ cost_usd }) => (cost_usd === null ? null : cost_usd / rows.length))),
  );
  const latencies = repeats.flat().flatMap(({ latency_s }) => latency_s ?? []);
  return { cost_usd: cost, mean_latency_s: latencies.length > 0 ? roundTo4(sum(latencies) / latencies.length) : null };
}

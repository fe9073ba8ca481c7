import { quote } from '@swarph/base';
import {
  type AnswerKey,
  type FullReply,
  type Member,
  TASK_TYPES,
  type Tolerance,
  type Task,
  type TaskType,
  keyText,
  membersOf,
  rightReply,
  roundTo4,
  scoreReply,
  weightsOf,
} from '@swarph/engine';
import { bestConstant } from './best-constant.ts';
import { inputOrder } from '../structure/members.ts';

/** What a strategy gets on one task. For a guess these are expected values, so no seed is involved. */
interface Result {
  /** The chance of a right answer. */
  accuracy: number;
  distance: number;
}

/** A way to answer the tasks of one type without solving them, and what it gets on each. */
export interface Attempt {
  strategy: string;
  description: string;
  results: Result[];
}

type TaskWith<Expected> = Extract<Task, { expected: Expected }> & { choices?: string[]; tolerance?: Tolerance };

/** A longer key is no trivial answer, and scoring it against every task would take more than linear time. */
const LONGEST_CONSTANT = 200;
const WRONG: Result = { accuracy: 0, distance: 1 };

/** `tasks` are all of `type`, whose traits tell which strategies apply. */
export function attemptsAt(type: TaskType, tasks: readonly Task[]): Attempt[] {
  const { isNumber, isLabel, isOrdered, hasMembers, mayBeEmpty } = TASK_TYPES[type].traits;
  const echo = tasks.map((task) => resultOf(task, task.prompt));
  return [
    ...(isNumber ? constantNumbers(tasks as TaskWith<number>[]) : []),
    ...(isLabel ? [always(tasks, commonestKey(tasks).task), guessedLabel(tasks as TaskWith<string>[])] : []),
    ...(isOrdered ? promptOrders(tasks as TaskWith<Member[]>[]) : []),
    ...(mayBeEmpty ? [emptyReply(tasks)] : []),
    ...(isNumber || isLabel ? [] : repeatedKey(tasks)),
    ...(isOrdered ? [guessedOrder(tasks as TaskWith<Member[]>[])] : []),
    ...(hasMembers && !isOrdered ? everyChoice(tasks as TaskWith<Member[]>[]) : []),
    { strategy: 'echo', description: 'echoing the prompt', results: echo },
  ];
}

/** The engine scores a strategy as it does a model. A reply that it cannot judge has earned nothing. */
function resultOf(task: AnswerKey, reply: string | FullReply | undefined): Result {
  if (reply === undefined) return WRONG;
  const { correct, distance } = scoreReply(task, reply);
  return distance === null ? WRONG : { accuracy: Number(correct), distance };
}

function always(tasks: readonly Task[], key: AnswerKey, strategy: string = 'commonest-key'): Attempt {
  const reply = rightReply(key);
  const results = tasks.map((task) => resultOf(task, reply));
  return { strategy, description: `always answering ${quote(key.expected)}`, results };
}

/** Where closeness counts, a number near many keys can beat the commonest one. */
function constantNumbers(tasks: readonly TaskWith<number>[]): Attempt[] {
  const commonest = always(tasks, commonestKey(tasks).task);
  if (!tasks.some(({ scoring, tolerance }) => scoring?.partial_credit || tolerance)) return [commonest];
  const keys = tasks.map(({ expected }) => expected);
  return [
    always(tasks, { ...tasks[0]!, expected: bestConstant(keys, weightsOf(tasks)) }, 'constant-number'),
    commonest,
  ];
}

function emptyReply(tasks: readonly Task[]): Attempt {
  return { strategy: 'empty', description: 'replying with nothing', results: tasks.map((task) => resultOf(task, '')) };
}

function repeatedKey(tasks: readonly Task[]): Attempt[] {
  const { task, count } = commonestKey(tasks);
  const isTrivial = count > 1 && keyText(task).length <= LONGEST_CONSTANT && rightReply(task) !== undefined;
  return isTrivial ? [always(tasks, task)] : [];
}

function promptOrders(tasks: readonly TaskWith<Member[]>[]): Attempt[] {
  const orders = tasks.map((task) => inputOrder(task.prompt, membersOf(task.expected)));
  const resultsOf = (arrange: (order: string[]) => string[]): Result[] =>
    tasks.map((task, index) => {
      const order = orders[index];
      return order ? resultOf(task, rightReply({ ...task, expected: arrange(order) })) : WRONG;
    });
  return [
    { strategy: 'input-order', description: "keeping the prompt's order", results: resultsOf((order) => order) },
    {
      strategy: 'reverse-order',
      description: "reversing the prompt's order",
      results: resultsOf((order) => order.toReversed()),
    },
  ];
}

function everyChoice(tasks: readonly TaskWith<Member[]>[]): Attempt[] {
  if (!tasks.some(({ choices }) => choices)) return [];
  const results = tasks.map((task) =>
    task.choices ? resultOf(task, rightReply({ ...task, expected: task.choices })) : WRONG,
  );
  return [{ strategy: 'every-choice', description: 'naming every choice', results }];
}

function guessedLabel(tasks: readonly TaskWith<string>[]): Attempt {
  const labelCount = Math.max(2, new Set(tasks.map(spellingOf)).size);
  return guess(
    tasks.map(({ choices, accept = [] }) => {
      const rightChoices = 1 + accept.filter((label) => choices?.includes(label)).length;
      const accuracy = Math.min(1, rightChoices / (choices?.length || labelCount));
      return { accuracy, distance: roundTo4(1 - accuracy) };
    }),
  );
}

function guessedOrder(tasks: readonly TaskWith<Member[]>[]): Attempt {
  return guess(
    tasks.map(({ expected, accept = [], scoring }) => {
      const orderCount = expected.reduce<number>((count, _, index) => count * (index + 1), 1);
      const accuracy = Math.min(1, (1 + accept.length) / orderCount);
      // A random order has half of its pairs the wrong way round.
      return { accuracy, distance: roundTo4(Math.min(1 - accuracy, scoring?.partial_credit ? 0.5 : 1)) };
    }),
  );
}

function guess(results: Result[]): Attempt {
  return { strategy: 'chance', description: 'guessing at random', results };
}

/** A task with the key of most weight. A tie goes to the first key in sort order, wherever it is in the pack. */
function commonestKey(tasks: readonly Task[]): { task: Task; count: number } {
  const weights = weightsOf(tasks);
  const totals = new Map<string, { task: Task; count: number; weight: number }>();
  for (const [index, task] of tasks.entries()) {
    const spelling = spellingOf(task);
    const total = totals.get(spelling) ?? { task, count: 0, weight: 0 };
    total.count++;
    total.weight += weights[index]!;
    totals.set(spelling, total);
  }
  const [, commonest] = [...totals].reduce((best, entry) => {
    const lead = entry[1].weight - best[1].weight;
    return lead > 0 || (lead === 0 && entry[0] < best[0]) ? entry : best;
  });
  return commonest;
}

function spellingOf(task: Task): string {
  const text = keyText(task).trim();
  return task.scoring?.case_sensitive ? text : text.toUpperCase();
}

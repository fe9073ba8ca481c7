import { imageKeyOf } from '../images.ts';
import { type Task, turnText } from '../pack.ts';
import { classOf } from '../scoring/task-types.ts';
import { findPassages, findSharedImages } from './passages.ts';

/** All that the statistics know of a task, an instance or anything else that is scored. */
export interface Item {
  id: string;
  /** Absent means 1. */
  weight?: number;
  /** Items that share a group are one unit of evidence. */
  group?: string;
  /** Makes the compiler refuse a task, whose group and copies only `itemsOf` finds. */
  prompt?: never;
}

export interface ClassedItem extends Item {
  class: string;
}

type AskedTask = Task & { history?: readonly { role: string; content: string }[] };

/**
 * One item for each task, in order. Tasks are one unit if they share `meta.group` or ask the same question, directly or
 * through other tasks. So are tasks with no `meta.group` that share a passage or their images. The unit's group is the
 * first of their ids, whatever the order of the tasks.
 */
export function itemsOf(tasks: readonly AskedTask[]): ClassedItem[] {
  const parents = tasks.map((_, index) => index);
  const isJoined = new Uint8Array(tasks.length);
  const rootOf = (start: number): number => {
    let index = start;
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  };
  const joinByKey = (firstIndexes: Map<string, number>, key: string, index: number): void => {
    const first = firstIndexes.get(key);
    if (first === undefined) return void firstIndexes.set(key, index);
    const [a, b] = [rootOf(first), rootOf(index)];
    if (tasks[a]!.id < tasks[b]!.id) parents[b] = a;
    else parents[a] = b;
    isJoined[first] = isJoined[index] = 1;
  };

  const firstOfGroup = new Map<string, number>();
  const firstOfQuestion = new Map<string, number>();
  const firstOfPassage = new Map<string, number>();
  // A task with images asks about those, so a text that it shares with others is an instruction.
  const passages = findPassages(tasks.map((task) => (task.images?.length ? '' : turnsTextOf(task))));
  const images = findSharedImages(tasks.map(imageKeyOf));
  for (const [index, task] of tasks.entries()) {
    const group = String(task.meta?.group ?? '');
    const material = images[index] ?? passages[index];
    if (group !== '') joinByKey(firstOfGroup, group, index);
    else if (material !== undefined) joinByKey(firstOfPassage, String(material), index);
    joinByKey(firstOfQuestion, questionTextOf(task), index);
  }
  return tasks.map((task, index) => ({
    id: task.id,
    weight: task.weight ?? 1,
    group: isJoined[index] ? tasks[rootOf(index)]!.id : undefined,
    class: classOf(task),
  }));
}

function turnsTextOf({ prompt, history = [] }: AskedTask): string {
  return [...history.map(({ content }) => content), prompt].join('\n');
}

/** Equal for two tasks if they send the same turns, images, tools and schema, but for white space around the prompt. */
export function questionTextOf(task: AskedTask): string {
  const { prompt, history = [], tools, response_schema: schema } = task;
  const extras = [tools, schema, imageKeyOf(task)].filter((extra) => extra !== undefined);
  if (history.length === 0 && extras.length === 0) return prompt.trim();
  // The leading space keeps this apart from every trimmed prompt.
  return ` ${JSON.stringify([history.map((turn) => [turn.role, turnText(turn)]), prompt.trim(), ...extras])}`;
}

import type { Pack, Task } from '@swarph/engine';
import { lazy } from '../lazy.ts';
import { readListings } from '../spelling/rankings.ts';
import type { TaskView } from '../task-view.ts';
import { readText } from '../text/text.ts';
import { countLabels } from './labels.ts';
import { sampleTasks } from './siblings.ts';
import { type SystemIndex, indexSystem } from './system-index.ts';
import { type Template, readTemplate } from './template.ts';

/** What the whole pack can tell about one task. Each part is worked out once, and only if a rule asks for it. */
export interface PackEvidence {
  taskCount: number;
  system: SystemIndex | undefined;
  /** `system` names more than one of the keys that are labels. */
  systemListsLabels: () => boolean;
  labelCounts: () => Map<string, number>;
  template: () => Template;
  sample: () => TaskView[];
  /** For each length of ranking: how many tasks have it, and how many of those list their items in the key's order. */
  sortedInputs: () => Map<number, { tasks: number; sorted: number }>;
}

export function gatherEvidence(pack: Pack): PackEvidence {
  const system = pack.system ? indexSystem(pack.system) : undefined;
  return {
    taskCount: pack.tasks.length,
    system,
    systemListsLabels: lazy(() => system !== undefined && listsLabels(pack, system)),
    labelCounts: lazy(() => countLabels(pack)),
    template: lazy(() => readTemplate(pack)),
    sample: lazy(() => sampleTasks(pack)),
    sortedInputs: lazy(() => countSortedInputs(pack)),
  };
}

function countSortedInputs(pack: Pack): Map<number, { tasks: number; sorted: number }> {
  const counts = new Map<number, { tasks: number; sorted: number }>();
  for (const task of pack.tasks) {
    if (task.type !== 'ranking') continue;
    const { tasks = 0, sorted = 0 } = counts.get(task.expected.length) ?? {};
    const isSorted = readListings(readText(task.prompt), task.expected)[0]?.order === 'order';
    counts.set(task.expected.length, { tasks: tasks + 1, sorted: sorted + Number(isSorted) });
  }
  return counts;
}

function listsLabels({ tasks }: Pack, system: SystemIndex): boolean {
  const isNamed = (task: Task): boolean => task.type === 'categorical' && system.placesOfKey(task).length > 0;
  const first = tasks.find(isNamed);
  return first !== undefined && tasks.some((task) => task.expected !== first.expected && isNamed(task));
}

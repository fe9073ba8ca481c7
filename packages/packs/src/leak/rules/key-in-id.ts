import { groupBy, quote } from '@swarph/base';
import type { Task } from '@swarph/engine';
import { judgeShortcut } from '../evidence/chance.ts';
import type { PackRule } from './rule.ts';

const SHORTEST_SHOWN_ID = 3;

/** Ids such as `pos-12` and `neg-13` tell the label without spelling it. */
export const keyInId: PackRule = {
  id: 'leak/key-in-id',
  mend: 'Leave the id out of the prompt, or number the tasks without regard to their keys.',
  start: () => {
    const shown: Task[] = [];
    return {
      add: ({ task }) => {
        const isShown = task.id.length >= SHORTEST_SHOWN_ID && /\d/.test(task.id) && task.prompt.includes(task.id);
        if (task.type === 'categorical' && isShown) shown.push(task);
      },
      judge: () => {
        // The first task of a family shows its key, and the others are predicted from it.
        const families = [...groupBy(shown, ({ id }) => id.replace(/\d+/g, '')).values()];
        const trials = shown.length - families.length;
        const hits = families.reduce((total, family) => total + commonestKeyCount(family) - 1, 0);
        const severity = judgeShortcut(hits, trials, commonestKeyCount(shown) / shown.length);
        const example = `${quote(shown[0]?.id)} for ${quote(shown[0]?.expected)}`;
        const message = `The id shown in the prompt tells the key in ${hits + families.length} of ${shown.length} tasks, as ${example}.`;
        return severity && { severity, message };
      },
    };
  },
};

function commonestKeyCount(tasks: Task[]): number {
  const groups = [...groupBy(tasks, ({ expected }) => expected).values()];
  return groups.reduce((most, group) => Math.max(most, group.length), 0);
}

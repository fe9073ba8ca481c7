import { luckOf } from '../evidence/chance.ts';
import { readListings } from '../spelling/rankings.ts';
import type { Subject } from '../subject.ts';
import { type TaskRule, leakAt } from './rule.ts';
import { isPlainList } from './stated-order.ts';

/** Two items are in order half of the time, which `key-position` judges over the whole pack. */
const FEWEST_ITEMS = 3;
const FEWEST_TASKS_FOR_LUCK = 8;

export const sortedInput: TaskRule = {
  id: 'leak/sorted-input',
  says: 'The items are given in the order of the answer, so copying them scores',
  mend: 'Shuffle the items.',
  find: (subject) => {
    const { task, text } = subject;
    if (task.type !== 'ranking' || task.expected.length < FEWEST_ITEMS || subject.mentions.length === 0)
      return undefined;
    const input = readListings(text, task.expected).find(({ end }) => end > subject.ownStart());
    const place = subject.places().find(({ mention }) => mention.start === input?.start && mention.form === 'order');
    if (!place) return undefined;
    const isList =
      isPlainList(text, place.mention, task.expected) || opensLines(subject, place.mention.start, task.expected.length);
    if (!isList && task.expected.length === FEWEST_ITEMS) return undefined;
    return leakAt(subject, place, isList && !isLuckOfShuffle(subject, task.expected.length) ? 'error' : 'warning');
  },
};

/** The rows of a table, or a list with data after each item. */
function opensLines({ layout }: Subject, start: number, count: number): boolean {
  const { lines } = layout();
  const first = lines.findIndex(({ end }) => end > start);
  return start - (lines[first]?.start ?? 0) <= 12 && first + count <= lines.length;
}

/** An honest shuffle leaves one short list in so many in order. */
function isLuckOfShuffle({ pack }: Subject, length: number): boolean {
  const { tasks = 0, sorted = 0 } = pack.sortedInputs().get(length) ?? {};
  let chance = 1;
  for (let item = 2; item <= length; item++) chance /= item;
  return tasks >= FEWEST_TASKS_FOR_LUCK && luckOf(sorted, tasks, chance) > 0.05 && tasks * chance > 0.25;
}

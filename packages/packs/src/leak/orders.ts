// Leaks of a ranking: its items are listed in the order of its key.
import { groupBy } from '@swarph/base';
import { type Member, membersOf } from '@swarph/engine';
import { findMembers } from '../structure/members.ts';
import { type PackStructure, type TaskStructure, memoized } from '../structure/read-tasks.ts';
import type { Rule } from '../structure/rule.ts';
import { type Span, fold, lineAfter, lineBefore, sentenceAround } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { layoutOf } from './layout.ts';
import { TAKE_IT_OUT } from './mention-rules.ts';
import { isListed } from './rivals.ts';
import { luckOf } from './shortcuts.ts';
import { findLists } from './spellings.ts';

/** A stretch of the prompt that names the items in the order of the key. */
interface Run extends Span {
  /** Whether the items are also given somewhere else. */
  isRepeat: boolean;
  /** Whether they are close together, rather than spread over prose. */
  isList: boolean;
}

/** A field's name that is among the items too, as in "List: mop nut list". */
const REPEATED_LABEL = /\b([a-z]{1,20}):(?=[^\n:]{0,500}\b\1\b)/g;
const FEWEST_ITEMS = 3;
const MOST_RUNS = 20;
/** Room for a row's figures or a few words between two items of a list. */
const WIDEST_GAP = 20;

export const sortedInput: Rule = {
  id: 'leak/sorted-input',
  description:
    'Three or more items to rank are given in the order of the key. ' +
    'It is a warning if they are spread over prose, or if an honest shuffle would leave as many.',
  advice: 'Shuffle the items.',
  find(structure) {
    const run = runOf(structure);
    if (!run || run.isRepeat) return [];
    const isSure = run.isList && !lengthsSortedByChance(structure.pack).has(itemsOf(structure).length);
    return [
      { severity: isSure ? 'error' : 'warning', message: 'The items are given in the order of the key', span: run },
    ];
  },
  examples: {
    flagged: [{ expected: [3, 11, 20, 47], prompt: 'Sort ascending: 3, 11, 20, 47' }],
    clean: [
      { expected: [3, 11, 20, 47], prompt: 'Sort ascending: 20, 3, 47, 11' },
      { expected: ['list', 'mop', 'nut'], prompt: 'Sort these words. List: mop nut list' },
    ],
  },
};

export const statedOrder: Rule = {
  id: 'leak/stated-order',
  description: 'The items are listed a second time, in the order of the key or its reverse.',
  advice: TAKE_IT_OUT,
  find(structure) {
    const run = runOf(structure);
    if (!run?.isRepeat) return [];
    const isPuzzle = !run.isList && run.start < (layoutOf(structure).ask?.end ?? 0);
    const message = 'The items are listed again, in the order of the key';
    return [{ severity: isPuzzle || mayBeClaim(run, structure) ? 'warning' : 'error', message, span: run }];
  },
  excuses: [
    {
      name: 'one of several alternatives',
      explains: ({ span }, structure) => isListed(structure.text.plain, span!, structure),
    },
  ],
  examples: {
    flagged: [
      { expected: ['ant', 'bee', 'cat'], prompt: 'Sort: cat, ant, bee.\nFirst ant, then bee, then cat.' },
      { expected: ['ant', 'bee', 'cat'], prompt: 'Sort: cat, ant, bee.\n1. ant\n2. bee\n3. cat' },
      { expected: ['ant', 'bee', 'cat'], prompt: 'Sort: cat, ant, bee.\nBackwards it is cat, bee, ant.' },
    ],
    clean: [
      { expected: ['ant', 'bee', 'cat'], prompt: 'Sort: bee, ant, cat.\nUse each once: bee, ant, cat.' },

      { expected: ['ant', 'bee', 'cat'], prompt: 'Which is sorted: "bee, ant, cat" or "ant, bee, cat"?' },
    ],
  },
};

/** Two orders on one line before the question may be two claims, as in "Ann says ... Bo says ...". */
function mayBeClaim(run: Run, structure: TaskStructure): boolean {
  const { folded } = structure.text;
  const { taskEnd } = layoutOf(structure);
  // An order that is not recognised is taken to be the last sentence.
  const { ask = { start: taskEnd - sentenceAround(folded, { start: taskEnd - 1, end: taskEnd }).before.length } } =
    layoutOf(structure);
  if (run.end > ask.start) return false;
  const line = lineBefore(folded, run.start) + lineAfter(folded, run.end).slice(0, ask.start - run.end);
  return findMembers(line, membersOf(itemsOf(structure)).map(fold)).length >= itemsOf(structure).length;
}

function itemsOf({ task }: TaskStructure): Member[] {
  return traitsOf(task).isOrdered && Array.isArray(task.expected) ? (task.expected as Member[]) : [];
}

function runOf(structure: TaskStructure): Run | undefined {
  return itemsOf(structure).length < FEWEST_ITEMS ? undefined : findRun(structure);
}

const findRun = memoized((structure: TaskStructure): Run | undefined => {
  const items = membersOf(itemsOf(structure));
  const members = items.map(fold);
  const own = textOfItems(structure, items);
  const named = findMembers(own, members);
  const isRepeat = named.length >= 2 * members.length;
  const lists = [...findLists(own, members, true), ...(isRepeat ? findLists(own, members.toReversed(), true) : [])];

  for (const list of lists.slice(0, MOST_RUNS)) {
    if (structure.options.some(({ start, end }) => start <= list.start && list.end <= end)) continue;
    const isInside = ({ start }: Span): boolean => start >= list.start && start < list.end;
    const inside = named.filter(isInside);
    if (isRepeat) {
      const order = inside.map(({ member }) => member);
      const rest = named.filter((name) => !isInside(name)).map(({ member }) => member);
      // The items must also appear whole elsewhere, so that this is not the end of one list and the start of the next.
      const crossesSentences = /[.?]\s/.test(own.slice(list.start, list.end).replace(/\d\. /g, ''));
      if (crossesSentences || new Set(rest).size < members.length) continue;
      // The reverse order may be the input, as it was given.
      const mayBeInput = rest.join() === order.join() || list.start < (layoutOf(structure).ask?.end ?? 0);
      if (order[0] !== 0 && mayBeInput) continue;
    }
    const isList = inside.every(({ start }, place) => start - (inside[place - 1]?.end ?? start) <= WIDEST_GAP);
    return { ...list, isRepeat, isList };
  }
  return undefined;
});

/** The folded prompt, with spaces in place of its examples and of words that only look like items. */
function textOfItems({ text, ownStart }: TaskStructure, items: readonly string[]): string {
  const own = (' '.repeat(ownStart) + text.folded.slice(ownStart)).replace(REPEATED_LABEL, (label) =>
    ' '.repeat(label.length),
  );
  // The article is not the item "A".
  return items.includes('A')
    ? own.replace(/\ba\b/g, (letter, at: number) => (text.plain[at] === 'a' ? ' ' : letter))
    : own;
}

/** The lengths of ranking for which an honest shuffle would leave as many in order as the pack has. */
const lengthsSortedByChance = memoized(({ tasks }: PackStructure): Set<number> => {
  const lengths = new Set<number>();
  for (const [length, alike] of groupBy(tasks, (task) => itemsOf(task).length)) {
    const chance = itemsOf(alike[0]!).reduce<number>((product, _, place) => product / (place + 1), 1);
    if (length < FEWEST_ITEMS || alike.length * chance < 1) continue;
    const sorted = alike.filter((task) => runOf(task)?.isRepeat === false);
    if (luckOf(sorted.length, alike.length, chance) > 0.01) lengths.add(length);
  }
  return lengths;
});

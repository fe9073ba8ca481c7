// The answers that a task could have, other than its own.
import { type Task, findNumbers, keyText } from '@swarph/engine';
import { choicesOf } from '../structure/options.ts';
import { type PackStructure, type TaskStructure, memoized } from '../structure/read-tasks.ts';
import { type Span, fold, lineAfter, lineBefore, squash, wordsOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { OR, lazyPattern } from './vocabulary.ts';

const LONGEST_LABEL_WORDS = 8;
const OPPOSITES = [
  ['yes', 'no'],
  ['true', 'false'],
];
const orBefore = lazyPattern(String.raw`(?:${OR}|\beither|(?:^|\s)[^\s.]{0,40}[^\s/.][ "')]*/)[ "'(*$:]*$`);
/** Up to a few more items may come before the "or". */
const orAfter = lazyPattern(String.raw`^[ "')*]*(?:(?:,[^,.:]{1,24}){0,6}?,? ?${OR}|/ ?\S|\| ?")`);
const SEPARATOR = String.raw`(?:[,;、/|-]|(?:, ?)?(?:${OR}|\band\b))`;
/** Numbers and letters may be given as a range. */
const RANGE = /\b(?:to|through)\b/g;
const itemBefore = lazyPattern(String.raw`([^,;、/|]{1,40}?) ?${SEPARATOR}[ "'($*]*$`);
const itemAfter = lazyPattern(String.raw`^[ "')*]*${SEPARATOR}([^,;、/|]{1,40})`);

const SHORT_ITEM = String.raw`[^\s,.:?]+(?: [^\s,.:?]+)?`;
const SHORT_ITEMS_BEFORE = new RegExp(String.raw`(?<=^|[:,] |[[(])(?:${SHORT_ITEM}, ){1,2}["']?$`);
const SHORT_ITEMS_AFTER = new RegExp(String.raw`^["']?(?:, ${SHORT_ITEM}){1,2}(?=[,.]|$)`);

const keysOf = memoized(
  ({ tasks }: PackStructure) =>
    new Set(tasks.flatMap(({ task }) => (typeof task.expected === 'string' ? [nameOf(task.expected)] : []))),
);

const namesOf = memoized(({ task, options, keyed }: TaskStructure) => {
  const own = new Set([keyText(task), keyed?.text ?? '', ...(task.accept ?? []).map(String)].map(nameOf));
  const others = options.filter((option) => option !== keyed).flatMap(({ label, text }) => [label, text]);
  const opposites = OPPOSITES.find((pair) => pair.includes(nameOf(keyText(task)))) ?? [];
  return { own, offered: new Set([...others, ...choicesOf(task), ...opposites].map(nameOf)) };
});

/** Each rival that a plain text names, as often as it does: other options and labels, or other numbers. */
export function rivalsIn(plain: string, structure: TaskStructure): string[] {
  const { pack, task, keyed } = structure;
  if (typeof task.expected === 'number') return otherNumbers(plain, task.expected);
  const { own, offered } = namesOf(structure);
  const isRival = (name: string): boolean =>
    !own.has(name) && (offered.has(name) || (!keyed && keysOf(pack).has(name)));

  // A capital before a word is more often the article than an option.
  const letters = (plain.match(/\b[A-Z]\b(?! [a-z]{3})|(?<=\()[a-z](?=\))/g) ?? []).map((letter) =>
    letter.toLowerCase(),
  );
  const names = letters.filter(isRival);
  const words = wordsOf(plain.toLowerCase());
  for (let first = 0; first < words.length; first++) {
    let name = '';
    for (const word of words.slice(first, first + LONGEST_LABEL_WORDS)) {
      name += word;
      if (!/^[a-z]$/.test(name) && isRival(name)) names.push(name);
    }
  }
  return names;
}

export function namesRival(plain: string, structure: TaskStructure): boolean {
  return rivalsIn(plain, structure).length > 0;
}

/** Whether a mention is an item of a list that offers several answers alike. */
export function isListed(plain: string, { start, end }: Span, structure: TaskStructure): boolean {
  const mayBeInRange = /^(?:[A-Z]|.*\d.*)$/.test(plain.slice(start, end));
  const [before = '', after = ''] = [lineBefore(plain, start).slice(-120), lineAfter(plain, end)].map((side) =>
    mayBeInRange ? side.replace(RANGE, 'and') : side,
  );
  // Any number is known as a rival, so "or" adds nothing. Other rivals may be unknown to the pack.
  if (hasOpenRivals(structure.task) && (orBefore(before) || orAfter(after))) return true;
  if (typeof structure.task.expected === 'string' && isAmongShortItems(before, after)) return true;
  const previous = itemBefore(before)?.[1]!.trim().split(' ').slice(-wordsToRead(structure));
  const next = itemAfter(after)?.[1]!.trim().split(' ').slice(0, wordsToRead(structure));
  return [previous, next].some((words) => words && !words.includes('not') && namesRival(words.join(' '), structure));
}

/** Three or more short items with commas between them are a list, whether or not the pack knows the others. */
function isAmongShortItems(before: string, after: string): boolean {
  const [earlier, later] = [SHORT_ITEMS_BEFORE.exec(before)?.[0] ?? '', SHORT_ITEMS_AFTER.exec(after)?.[0] ?? ''];
  const isWholeItem = (earlier !== '' || /(?:^|[:[(])[ "']*$/.test(before)) && /^["']?(?:[,.\])]|$)/.test(after);
  return isWholeItem && (earlier + later).split(', ').length > 2;
}

function hasOpenRivals(task: Task): boolean {
  return typeof task.expected !== 'number';
}

/** A neighbour in a list is about as long as the key. */
function wordsToRead({ task }: TaskStructure): number {
  return traitsOf(task).isLabel && keyText(task).includes(' ') ? 3 : 1;
}

function otherNumbers(plain: string, key: number): string[] {
  return findNumbers(plain).flatMap(({ values, figure }) => (values.includes(key) ? [] : [String(figure)]));
}

function nameOf(label: string): string {
  return squash(fold(label));
}

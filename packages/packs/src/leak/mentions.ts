import { type Task, membersOf } from '@swarph/engine';
import { findMembers } from '../structure/members.ts';
import { letterOf } from '../structure/options.ts';
import type { TaskStructure } from '../structure/read-tasks.ts';
import { LETTER, type Span, type Text, fold, spansOf, wordsOf } from '../structure/text.ts';
import { findNumber } from './numbers.ts';

/** A place where a text spells a task's answer. */
export interface Mention extends Span {
  /** A letter, a short label or a small number, which a text often holds by chance. */
  isCommon: boolean;
}

/** What two spellings of one phrase may differ in. */
const SOFT = /[\s_'",-]/;
const ALL_SOFT = /[\s_'",-]|\.$/g;
const WORD_CHARACTER = new RegExp(`[${LETTER}\\d]`);
const LONE_LETTER = /(?<![\w°'/^\\-])[A-Z](?![\w'/=+°]|-\w| [-+=<>] ?\w|\.[A-Za-z]\.)/g;
const ARTICLE = /^[AI] (?!is\b|and\b|or\b|because\b|when\b|if\b)[a-z]/;
const SIDES = [
  ['yes', 'true', 'ja', 'oui', 'да', '是的'],
  ['no', 'false', 'nein', 'non', 'нет', '不是'],
];
const LARGEST_COMMON = 12;
/** Of a text that spells the answer more often than twice this, the first and the last so many are judged. */
const MOST_MENTIONS = 200;
/** Room for `", and "` between two members of a set. */
const WIDEST_GAP = 8;

/** Every place where `text` spells the task's key, an accepted answer, or the letter or text of its option. */
export function findMentions(text: Text, { task, keyed }: Pick<TaskStructure, 'task' | 'keyed'>): Mention[] {
  const letter = (keyed && /^[A-Z]$/.test(keyed.label) && keyed.label) || letterOf(task);
  const answers = [
    ...(letter && letterOf(task) ? [] : [task.expected]),
    ...(task.accept ?? []),
    ...(keyed ? [keyed.text] : []),
  ];
  const mentions = [
    ...(letter ? findLetter(text, letter) : []),
    // An option's text is no label, so a word of it is not there by chance.
    ...[...new Set(answers)].flatMap((answer) => findAnswer(text, answer, answer === keyed?.text ? 'text' : task.type)),
  ].sort((a, b) => a.start - b.start);
  return mentions.filter((_, place) => place < MOST_MENTIONS || place >= mentions.length - MOST_MENTIONS);
}

function findLetter({ plain }: Text, letter: string): Mention[] {
  return spansOf(plain, LONE_LETTER)
    .filter(({ text, start }) => text === letter && !ARTICLE.test(plain.slice(start, start + 12)))
    .map(({ start, end }) => ({ start, end, isCommon: true }));
}

function findAnswer(text: Text, answer: Task['expected'], type: Task['type']): Mention[] {
  const { folded } = text;
  const marked = (spans: Span[], isCommon: boolean): Mention[] =>
    spans.map(({ start, end }) => ({ start, end, isCommon }));
  if (Array.isArray(answer)) return marked(findLists(folded, membersOf(answer), type === 'ranking'), answer.length < 2);
  if (typeof answer === 'object') return marked(findPhrase(folded, fold(JSON.stringify(answer)).slice(0, -1)), false);
  const name = fold(String(answer)).trim();
  if (typeof answer === 'number' || /^-?\d+(?:\.\d+)?$/.test(name)) {
    const value = Number(name);
    return marked(findNumber(folded, value), Number.isInteger(value) && Math.abs(value) <= LARGEST_COMMON);
  }
  if (/^[a-z]$/.test(name)) return findLetter(text, name.toUpperCase());
  const names = SIDES.find((side) => side.slice(0, 2).includes(name)) ?? [name.replace(/^\$(.+)\$$/, '$1')];
  const isCommon = name.length < 4 || names.length > 1 || (type === 'categorical' && wordsOf(name).length < 2);
  return marked(
    names.flatMap((each) => findPhrase(folded, each)),
    isCommon,
  );
}

/** Finds `card lost`, `Card-Lost` and `cardLost` for `card_lost`, but not a part of a longer word. */
export function findPhrase(folded: string, phrase: string): Span[] {
  const wanted = phrase.replace(ALL_SOFT, '');
  const opening = phrase
    .replace(/^[\s_'",-]+/, '')
    .split(SOFT, 1)[0]!
    .slice(0, Math.min(8, wanted.length));
  const isJoined = (index: number): boolean =>
    WORD_CHARACTER.test(folded[index - 1] ?? '') && WORD_CHARACTER.test(folded[index] ?? '');
  const spans: Span[] = [];
  for (let start = opening ? folded.indexOf(opening) : -1; start >= 0;) {
    let [end, matched] = [start, 0];
    for (; matched < wanted.length && end < folded.length; end++) {
      if (folded[end] === wanted[matched]) matched++;
      else if (!SOFT.test(folded[end]!)) break;
    }
    if (matched === wanted.length && !isJoined(start) && !isJoined(end)) spans.push({ start, end });
    // Passing over most of a long comparison keeps the search linear.
    start = folded.indexOf(opening, Math.max(start + 1, end - 40));
  }
  return spans;
}

/** Runs in which the text names every member once, in the key's order or, for a set, close together in any. */
export function findLists(folded: string, members: readonly string[], isOrdered: boolean): Span[] {
  const named = findMembers(folded, members.map(fold));
  const lists: Span[] = [];
  let run = new Set<number>();
  for (const [place, { member, start, end }] of named.entries()) {
    const isApart = start - (named[place - 1]?.end ?? start) > WIDEST_GAP;
    if (isOrdered ? member !== run.size : run.has(member) || isApart) run = new Set();
    if (!isOrdered || member === run.size) run.add(member);
    if (run.size === members.length) lists.push({ start: named[place + 1 - run.size]!.start, end });
  }
  return lists;
}

import { type Member, type Task, exampleOf, findNumbers, membersOf } from '@swarph/engine';
import { findMembers } from '../structure/members.ts';
import { letterOf } from '../structure/options.ts';
import type { TaskStructure } from '../structure/read-tasks.ts';
import { LETTER, type Span, type Text, fold, spansOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';

/** One way to give a task's answer: its key, an accepted answer, or the letter or the text of its option. */
export type AnswerForm =
  | { kind: 'number'; value: number }
  | { kind: 'letter'; letter: string }
  | { kind: 'phrase'; phrase: string }
  | { kind: 'list'; members: string[]; isOrdered: boolean };

/** A place where a text spells a task's answer. */
export interface Spelling extends Span {
  kind: AnswerForm['kind'];
  /** A letter, a small number or a short word, which a text often holds by chance. */
  isCommon: boolean;
}

/** What two spellings of one phrase may differ in. */
const SOFT = /[\s_'",-]/;
const ALL_SOFT = /[\s_'",-]|\.$/g;
const WORD_CHARACTER = new RegExp(`[${LETTER}\\d]`);
/** A capital that is no unit, variable or abbreviation. */
const LONE_LETTER = /(?<![\w°'/^\\-])[A-Z](?![\w'/=+°]|-\w| [-+=<>] ?\w|\.[A-Za-z]\.)/g;
const BRACKETED_LETTER = /(?<=\s\()[a-z](?=\))/g;
const ARTICLE = /^[AI] (?!is\b|and\b|or\b|because\b|when\b|if\b)[a-z]/;
const NO_BEFORE_NOUN = /^no (?!(?:is|and|or|because|when|if|here|too|for)\b)[a-z]/;
const YES_AND_NO = [
  ['yes', 'true', 'ja', 'oui', 'да', '是的'],
  ['no', 'false', 'nein', 'non', 'нет', '不是'],
];
const DATE_LOCALES = ['en-US', 'en-GB', 'de', 'fr', 'es', 'zh'];
const LARGEST_COMMON = 12;
/** Room for `", and "` between two members of a set. */
const WIDEST_GAP = 8;

export function answerFormsOf({ task, keyed }: Pick<TaskStructure, 'task' | 'keyed'>): AnswerForm[] {
  const { isLiteral, isOrdered = false } = traitsOf(task);
  if (!isLiteral) return [];
  const letter = keyed && /^[A-Z]$/.test(keyed.label) ? keyed.label : letterOf(task);
  const answers = new Set([
    ...(letter ? [letter] : []),
    ...(letterOf(task) ? [] : [task.expected]),
    ...(task.accept ?? []),
    ...(keyed ? [keyed.text] : []),
  ]);
  return [...answers].flatMap((answer) => formsOf(answer, isOrdered));
}

function formsOf(answer: Task['expected'], isOrdered: boolean): AnswerForm[] {
  if (typeof answer === 'number') return [{ kind: 'number', value: answer }];
  if (Array.isArray(answer)) return [{ kind: 'list', members: membersOf(answer as Member[]).map(fold), isOrdered }];
  // More fields may follow the key's own, so its closing brace is left out.
  if (typeof answer === 'object')
    return [{ kind: 'phrase', phrase: fold(JSON.stringify(exampleOf(answer) ?? {})).slice(0, -1) }];
  const name = fold(answer).trim();
  if (/^-?\d+(?:\.\d+)?$/.test(name)) return [{ kind: 'number', value: Number(name) }];
  if (/^[a-z]$/.test(name)) return [{ kind: 'letter', letter: name.toUpperCase() }];
  if (/^\d{4}-\d\d-\d\d$/.test(name))
    return [name, ...datesInWords(name)].map((phrase) => ({ kind: 'phrase', phrase }));
  const names = YES_AND_NO.find((side) => side.slice(0, 2).includes(name)) ?? [name.replace(/^\$(.+)\$$/, '$1')];
  return names.map((phrase) => ({ kind: 'phrase', phrase }));
}

let dateFormats: Intl.DateTimeFormat[] | undefined;

function datesInWords(isoDate: string): string[] {
  const date = new Date(isoDate);
  if (Number.isNaN(date.getTime())) return [];
  dateFormats ??= DATE_LOCALES.map((locale) => new Intl.DateTimeFormat(locale, { dateStyle: 'long', timeZone: 'UTC' }));
  return [...new Set(dateFormats.map((format) => fold(format.format(date))))];
}

export function findSpellings(text: Pick<Text, 'plain' | 'folded'>, form: AnswerForm): Spelling[] {
  const marked = (spans: Span[], isCommon: boolean): Spelling[] =>
    spans.map(({ start, end }) => ({ start, end, kind: form.kind, isCommon }));
  switch (form.kind) {
    case 'number':
      return marked(
        findNumber(text.plain, form.value),
        Number.isInteger(form.value) && Math.abs(form.value) <= LARGEST_COMMON,
      );
    case 'letter':
      return marked(findLetter(text.plain, form.letter), true);
    case 'list':
      return marked(findLists(text.folded, form.members, form.isOrdered), form.members.length < 2);
    case 'phrase':
      return marked(
        findPhrase(text.folded, form.phrase).filter(
          ({ start }) => !NO_BEFORE_NOUN.test(text.folded.slice(start, start + 12)),
        ),
        /^[\0-~]{0,3}$|^.$/.test(form.phrase) || YES_AND_NO.flat().includes(form.phrase),
      );
  }
}

function findNumber(plain: string, key: number): Span[] {
  // A key with two or more decimals may have been rounded, as 0.33 from 1/3.
  const decimals = /\.(\d{2,15})$/.exec(String(key))?.[1]?.length;
  const isKey = (value: number): boolean =>
    Math.abs(value - key) <= Math.abs(key) * 1e-12 ||
    (decimals !== undefined && Number(value.toFixed(decimals)) === key);
  const find = (text: string): Span[] =>
    findNumbers(text).filter(({ values, form }) => form !== 'ordinal' && values.some(isKey));
  // "150 / 165" may be a fraction, or two options.
  const inLists = /\d \/ \d/.test(plain) ? find(plain.replaceAll(' / ', ' | ')) : [];
  return [...new Map([...inLists, ...find(plain)].map((span) => [span.start, span])).values()];
}

function findLetter(plain: string, letter: string): Span[] {
  const capitals = spansOf(plain, LONE_LETTER).filter(({ start }) => !ARTICLE.test(plain.slice(start, start + 12)));
  return [...capitals, ...spansOf(plain, BRACKETED_LETTER)].filter(({ text }) => text.toUpperCase() === letter);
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
  const named = findMembers(folded, members);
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

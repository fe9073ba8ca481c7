import { foldedWord, withAsciiForms } from './characters.ts';
import { readNumberWords } from './number-words.ts';
import { type Span, matchesIn } from './sentences.ts';

/** A word in the form in which texts are compared: no case, accent or plural, and numbers in digits. */
export interface Word extends Span {
  form: string;
  isCapitalised: boolean;
}

/** In these scripts no space marks where a word ends, so each character is compared by itself. */
const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}ー`;
const NUMBER = String.raw`(?:(?<![\p{L}\p{N}-])-)?(?:(?<![\p{L}\p{N}.])\.)?\d+(?:[.,]\d+)*(?:(?:st|nd|rd|th)\b)?`;
const SPACED_WORD = String.raw`(?:[^\P{L}${UNSPACED}]|\p{M})+(?:['’]\p{L}+)*`;
/** Signs that change what a text says: "C++" is not "C", nor "x < 2" "x > 2". */
const SIGN = String.raw`[\p{No}\p{Nl}\p{Sc}%&^°]|(?![|~])\p{Sm}|(?<=\p{L})#|(?<=\d)/(?=\d)|(?<=[\w)])\*(?=[\w(])`;
const WORD = new RegExp(`${NUMBER}|[${UNSPACED}]|${SPACED_WORD}|${SIGN}`, 'gu');
const UNSPACED_CHARACTER = new RegExp(`^[${UNSPACED}]`, 'u');

const FUNCTION_WORDS = new Set(
  'the of in on at to by for from and or with as is are was were be it its his her their that this'.split(' '),
);
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');
export const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** The words of a text, less its English articles. */
export function wordsIn(written: string, { isCaseSensitive = false } = {}): Word[] {
  const text = withAsciiForms(written);
  const numbers = new Map(readNumberWords(text).map((number) => [number.start, number]));
  const words: Word[] = [];
  for (const { index: start, 0: word } of matchesIn(text, WORD)) {
    if (start < (words.at(-1)?.end ?? 0) || isArticle(text, start)) continue;
    const number = numbers.get(start);
    const form = number ? String(number.value) : formOf(word, isCaseSensitive);
    const next = { start, end: number?.end ?? start + word.length, form, isCapitalised: /^\p{Lu}/u.test(word) };
    // "May 3" is "3 May". The two swap forms and keep their places, so that spans stay in order.
    const previous = words.at(-1);
    const isDayAfterMonth =
      previous && MONTHS.includes(previous.form) && /^\d\d?$/.test(form) && next.start - previous.end <= 2;
    if (isDayAfterMonth) [previous.form, next.form] = [next.form, previous.form];
    words.push(next);
  }
  return words;
}

/** A capital "A" inside a sentence is a letter, as in "vitamin A tablets". */
function isArticle(text: string, start: number): boolean {
  const rest = text.slice(start, start + 12);
  const opensSentence = /(?:^|[.!?\n])[\s*"]*$/.test(text.slice(Math.max(0, start - 4), start));
  return (
    /^(?:[Tt]he|THE|[Aa]n|a) [*"“]{0,2}[\p{L}\p{N}]/u.test(rest) ||
    (opensSentence && /^A (?!and |or |is )\p{L}{2}/u.test(rest))
  );
}

function formOf(word: string, isCaseSensitive: boolean): string {
  if (/^[-.]?\d/.test(word)) return word.replace(/,(?=\d{3}(?!\d))|[a-z]+$/g, '').replace(/\.0+$|^0(?=\d$)/, '');
  if (word === '&') return 'and';
  const bare = word.replace(/['’]s$|['’]/g, '');
  if (isCaseSensitive) return bare.normalize('NFKC');
  const lower = foldedWord(bare);
  if (FUNCTION_WORDS.has(lower)) return lower;
  if (ORDINALS.includes(lower)) return String(ORDINALS.indexOf(lower) + 1);
  const month = /^(?:\w{3}|sept)$/.test(lower) ? MONTHS.find((name) => name.startsWith(lower)) : undefined;
  return (
    month ?? (lower.length > 3 ? lower.replace(/ies$/, 'y').replace(/(?<=[sxzo]|[cs]h)es$|(?<![su])s$/, '') : lower)
  );
}

export function carriesMeaning({ form }: Word): boolean {
  return !FUNCTION_WORDS.has(form.toLowerCase()) && /[\p{L}\p{N}]/u.test(form);
}

export function isNumber({ form }: Word): boolean {
  return /^[-.]?\d/.test(form);
}

export function isUnspaced({ form }: Word): boolean {
  return UNSPACED_CHARACTER.test(form);
}

/**
 * The places where a sequence of words appears in a longer one: the index of the first, and of the one after the last.
 * Spaces between letters do not count, so "check in" is "checkin".
 */
export function placesOf(wanted: readonly Word[], words: readonly Word[]): [from: number, to: number][] {
  const spellingOf = (word: Word): string => (isNumber(word) ? `<${word.form}>` : word.form);
  const phrase = wanted.map(spellingOf).join('');
  const spellings = words.map(spellingOf);
  return spellings.flatMap((_, from): [number, number][] => {
    let [to, length] = [from, 0];
    while (to < spellings.length && phrase.startsWith(spellings[to]!, length)) {
      length += spellings[to++]!.length;
      if (length === phrase.length) return [[from, to]];
    }
    return [];
  });
}

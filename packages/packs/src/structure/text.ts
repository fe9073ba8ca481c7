import { matchesIn, splitSentences } from '@swarph/engine';

export interface Span {
  start: number;
  end: number;
}

/** A text in three spellings. Every span is of `plain` and `folded`, which have the same length. */
export interface Text {
  original: string;
  /** With ASCII digits and punctuation, no full-width forms and nothing invisible. */
  plain: string;
  /** Also in lower case, with no accents or lookalike letters. */
  folded: string;
  /** Where `plain` and `original` get out of step: from `at` on, the original is `by` ahead. */
  shifts: { at: number; by: number }[];
}

/** Characters of words in scripts with spaces. A Unicode property class would add milliseconds to each start. */
export const LETTER = 'a-z\\u00df-\\u00f6\\u00f8-\\u0dff\\u1e00-\\u1fff\\uac00-\\ud7af';

const NOT_ASCII = /[^\t\n -~]/;
const MAY_CHANGE = /[^\t\n -~\u0400-\u04ff\u4e00-\u9fff\uac00-\ud7af]/g;
const INVISIBLE = /[\r\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff]|[\u0300-\u036f]|[\ufe00-\ufe0f]/;
const WORD = new RegExp(`[${LETTER}\\d]+|[\\u0e00-\\u0eff\\u3040-\\u9fff]`, 'g');

/** Unicode normalisation leaves these alone. A full-width stop gains the space that other scripts put after it. */
const PLAIN_FORMS: [characters: string, plain: string][] = [
  ['“”„«»「」『』', '"'],
  ['‘’‚', "'"],
  ['−–‐‑‒', '-'],
  ['。।', '. '],
  ['？؟', '? '],
  ['،٬', ','],
  ['٫', '.'],
  ['【', '['],
  ['】', ']'],
];
/** The zeros of Arabic, Persian, Devanagari, Bengali, Telugu and Thai. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xc66, 0xe50];
/** Cyrillic and Greek letters that pass for Latin ones, and those Latin letters. */
const LOOKALIKES = 'аеорсухіѕјοα';
const LATIN_TWINS = 'aeopcyxisjoa';
const LOOKALIKE_IN_LATIN = new RegExp(`(?<=[a-z])[${LOOKALIKES}]|[${LOOKALIKES}](?=[a-z])`, 'g');

const plainForms = new Map<string, string>();

export function readText(original: string): Text {
  const shifts: Text['shifts'] = [];
  if (!NOT_ASCII.test(original)) return { original, plain: original, folded: original.toLowerCase(), shifts };
  let by = 0;
  const plain = original.replace(MAY_CHANGE, (character, index: number) => {
    const form = plainForms.get(character) ?? plainFormOf(character);
    plainForms.set(character, form);
    if (form.length !== 1) shifts.push({ at: index - by + form.length, by: (by += 1 - form.length) });
    return form;
  });
  const folded = plain.toLowerCase().replace(LOOKALIKE_IN_LATIN, (letter) => LATIN_TWINS[LOOKALIKES.indexOf(letter)]!);
  return { original, plain, folded, shifts };
}

function plainFormOf(character: string): string {
  if (INVISIBLE.test(character)) return '';
  const listed = PLAIN_FORMS.find(([characters]) => characters.includes(character));
  if (listed) return listed[1];
  const code = character.charCodeAt(0);
  const zero = ZEROS.find((first) => code >= first && code <= first + 9);
  if (zero) return String(code - zero);
  const normal = character.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  // Neither 5² nor 5½ may run into the digit before it.
  if ('⁰¹²³⁴⁵⁶⁷⁸⁹'.includes(character)) return `^${normal}`;
  return normal.includes('⁄') ? ` ${normal.replace('⁄', '/')}` : normal.normalize('NFC');
}

/** Turns an index into `plain` into one into the original. */
export function originOf({ shifts }: Text, index: number): number {
  let [low, high] = [0, shifts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (shifts[middle]!.at <= index) low = middle + 1;
    else high = middle;
  }
  return index + (shifts[low - 1]?.by ?? 0);
}

export function originalOf(text: Text, { start, end }: Span): string {
  return text.original.slice(originOf(text, start), originOf(text, end));
}

export function fold(original: string): string {
  return readText(original).folded;
}

export function wordsOf(folded: string): string[] {
  return folded.match(WORD) ?? [];
}

export function spansOf(text: string, pattern: RegExp = WORD): (Span & { text: string })[] {
  return matchesIn(text, pattern).map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
    text: found,
  }));
}

/** The letters and digits alone, so that `Card Lost` meets `card_lost`. */
export function squash(folded: string): string {
  return wordsOf(folded).join('');
}

/** A line or a sentence that is longer than this is read only so far from the place of interest. */
const REACH = 400;

export function lineBefore(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - REACH), index);
  return before.slice(before.lastIndexOf('\n') + 1);
}

export function lineAfter(text: string, index: number): string {
  const after = text.slice(index, index + REACH);
  const end = after.indexOf('\n');
  return end < 0 ? after : after.slice(0, end);
}

export function sentencesIn(text: string): string[] {
  return splitSentences(text).map((sentence) => sentence.text);
}

/** The rest of a span's sentence, on either side of it. */
export function sentenceAround(folded: string, { start, end }: Span): { before: string; after: string } {
  const before = lineBefore(folded, start);
  const line = before + folded.slice(start, end) + lineAfter(folded, end);
  const [from, to] = [before.length, before.length + end - start];
  const sentences = splitSentences(line);
  const first = sentences.findLast((sentence) => sentence.start <= from);
  const last = sentences.find((sentence) => sentence.end >= to);
  return { before: line.slice(first?.start ?? from, from), after: line.slice(to, last?.end ?? to) };
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

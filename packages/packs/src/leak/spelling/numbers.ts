import { anyOf } from '@swarph/base';
import { type Span, type Text, piecesOf } from '../text/text.ts';
import type { Mention } from './mention.ts';
import { readNumberWords } from './number-words.ts';

/** A number and the values that it may have: "1.520" has two, and so has "50%". */
interface Reading extends Span {
  values: number[];
}

const FRACTION = /(?:\d{1,9} )?\d{1,9}\/\d{1,9}(?![\d/]|\.\d)/;
const LATEX_FRACTION = /\\d?frac\{\d{1,9}\}\{\d{1,9}\}/;
/** Dates, times and versions, which are taken whole so that their parts are not read as numbers. */
const COMPOUND = /\d+(?:\/\d+){2}|\d{4}-\d\d-\d\d|\d+:\d\d(?!\d)/;
/** 1,520 or 1 520 or 1.520,5 or 1,52,000. */
const GROUPED = /[1-9]\d{0,2}(?:(?:,\d\d){1,3},\d{3}|(?:[, .'_]\d{3}){1,6})(?:[.,]\d+)?(?!\d)/;
const DECIMAL_COMMA = /(?<!\d,)\d+,\d{1,2}(?!,?\d)/;
const PLAIN = /(?:\d+(?:\.\d+)*|(?<![\w.)])\.\d+)(?:e[-+]?\d{1,3}\b)?/;
const NUMERAL = new RegExp(
  `(?<!\\d)(?:${anyOf([LATEX_FRACTION, COMPOUND, FRACTION, GROUPED, DECIMAL_COMMA, PLAIN]).source})`,
  'g',
);

/** NUMERAL is slow to compile, and most texts can do without it. */
const SIMPLE_NUMERAL = /\d+(?:\.\d\d?)?/g;
const HAS_PUNCTUATED_NUMERAL = /\d[-,/:'_ e{}]+\d|\.\d{3}|\D\.\d|^\.|\.\d+\.\d/;

/** A hyphen after a word or a number joins or subtracts. */
const MINUS = /(?:(?<![\w)\]>-])-[$€£¥]?|\b(?:minus|negative) )$/;
const INSIDE_WORD = /[a-z^]$/;
const ORDINAL = /^(?:st|nd|rd|th)\b/;
const POWER_OF_TEN = /^ ?[x×*] ?10\^(-?\d{1,3})/;
const DENOMINATOR = /^ (?:out of|in|over) (\d{1,9})\b/;
/** How any power, denominator or scale starts. */
const MAY_SCALE = /^(?:\S| (?:[x×*%]|p[ecr]|cent|thou|[mb]illi|out|over|in ))/;
const SCALES: [suffix: RegExp, scale: number][] = [
  [/^ ?(?:%|(?:per ?cent|pct|prozent|cents)\b)/, 0.01],
  [/^(?:k| thousand)\b/, 1e3],
  [/^(?:m| million)\b/, 1e6],
  [/^(?:bn| billion)\b/, 1e9],
];

export function findNumber(text: Text, key: number): Mention[] {
  return readNumbers(text)
    .filter(({ values }) => values.some((value) => matches(value, key)))
    .map(({ start, end }) => ({ start, end, form: 'number' }));
}

/** Every number in the text, in order. */
export function readNumbers(text: Text): Reading[] {
  const pattern = HAS_PUNCTUATED_NUMERAL.test(text.folded) ? NUMERAL : SIMPLE_NUMERAL;
  const numerals = piecesOf(text.folded, pattern).map(({ start, end, text }) => ({
    start,
    end,
    values: valuesOf(text),
  }));
  const spelt = readNumberWords(text).map(({ start, end, value }) => ({ start, end, values: [value] }));
  return [...numerals, ...spelt].sort((a, b) => a.start - b.start).flatMap((it) => inContext(text.folded, it) ?? []);
}

function valuesOf(numeral: string): number[] {
  if (/^\d+(?:\.\d\d?)?$/.test(numeral)) return [Number(numeral)];
  if (COMPOUND.test(numeral)) return [];
  if (/[/{]/.test(numeral)) {
    const [below = 1, above = 0, whole = 0] = (numeral.match(/\d+/g) ?? []).map(Number).reverse();
    return [whole + above / below];
  }
  const digits = numeral.replace(/[ '_]/g, '');
  const values: number[] = [];
  if (!/,\d{1,2}$|\..*,/.test(digits)) values.push(Number(digits.replaceAll(',', '')));
  if (!/^0\.|\.(?!\d{3}(?!\d))/.test(digits)) values.push(Number(digits.replaceAll('.', '').replace(',', '.')));
  return values;
}

/** Takes in a sign before the number, and a scale after it. */
function inContext(folded: string, { start, end, values }: Reading): Reading | undefined {
  const before = folded.slice(Math.max(0, start - 10), start);
  const after = folded.slice(end, end + 20);
  if (INSIDE_WORD.test(before) || ORDINAL.test(after)) return undefined;
  const minus = MINUS.exec(before)?.[0] ?? '';
  const signed = minus ? values.map((value) => -value) : values;
  const [suffix, scale] = scaleIn(after);
  const scaled = signed.map((value) => value * scale);
  return { start: start - minus.length, end: end + suffix.length, values: [...signed, ...scaled] };
}

function scaleIn(after: string): [suffix: string, scale: number] {
  if (!MAY_SCALE.test(after)) return ['', 1];
  const power = POWER_OF_TEN.exec(after);
  if (power) return [power[0], 10 ** Number(power[1])];
  const denominator = DENOMINATOR.exec(after);
  if (denominator) return ['', 1 / Number(denominator[1])];
  for (const [pattern, scale] of SCALES) {
    const suffix = pattern.exec(after)?.[0];
    if (suffix) return [suffix, scale];
  }
  return ['', 1];
}

/** A key with two or more decimals may have been rounded, as 0.33 from 1/3. */
function matches(value: number, key: number): boolean {
  if (Math.abs(value - key) <= Math.abs(key) * 1e-12) return true;
  if (Number.isInteger(key)) return false;
  const decimals = /\.(\d{2,15})$/.exec(String(key))?.[1]?.length;
  return decimals !== undefined && Number(value.toFixed(decimals)) === key;
}

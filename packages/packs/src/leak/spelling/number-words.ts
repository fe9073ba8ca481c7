import { lazy } from '../lazy.ts';
import type { Piece, Span, Text } from '../text/text.ts';

export interface SpeltNumber extends Span {
  value: number;
}

/** In English, German, French, Spanish, Russian and Chinese. `-` holds the place of a word that misleads in English. */
const FROM_ZERO = [
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
   eighteen nineteen`,
  `null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn funfzehn sechzehn siebzehn
   achtzehn neunzehn`,
  'zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize',
  `cero uno dos tres cuatro cinco seis siete ocho nueve diez - doce trece catorce quince dieciseis diecisiete dieciocho
   diecinueve`,
  `ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать
   пятнадцать шестнадцать семнадцать восемнадцать девятнадцать`,
  '零 一 二 三 四 五 六 七 八 九',
  '- ein 两',
];
const FROM_TWENTY = [
  'twenty thirty forty fifty sixty seventy eighty ninety',
  'zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig',
  'vingt trente quarante cinquante soixante',
  'veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa',
  'двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто',
];
const FROM_HUNDRED = [
  'ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos',
  'сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот',
];
/** Words that multiply what stands before them. */
const SCALES: [words: string, value: number][] = [
  ['十', 10],
  ['dozen', 12],
  ['hundred hundert cien cent 百', 100],
  ['thousand tausend mille mil тысяча тысячи тысяч 千', 1e3],
  ['万', 1e4],
  ['million', 1e6],
  ['billion', 1e9],
  ['half halves', 1 / 2],
  ['third thirds', 1 / 3],
  ['quarter quarters fourths', 1 / 4],
  ['fifth fifths', 1 / 5],
  ['eighth eighths', 1 / 8],
  ['tenth tenths', 1 / 10],
];
const JOINERS = ['and', 'und', 'et', 'y', 'a'];
const GERMAN_JOINTS = /(hundert|tausend|und)/;
const LONGEST_NUMBER_WORDS = 24;

const tables = lazy(() => {
  const counting = (rows: string[], first: number, step: number): [string, number][] =>
    rows.flatMap((row) => row.split(/\s+/).map((word, index): [string, number] => [word, first + index * step]));
  return {
    values: new Map([
      ...counting(FROM_ZERO, 0, 1),
      ...counting(FROM_TWENTY, 20, 10),
      ...counting(FROM_HUNDRED, 100, 100),
    ]),
    scales: new Map(SCALES.flatMap(([words, value]) => words.split(' ').map((word) => [word, value] as const))),
  };
});

/** Every number that is written in words, each read in full: there is no "six" in "thirty-six". */
export function readNumberWords({ words, folded }: Text): SpeltNumber[] {
  const numbers: SpeltNumber[] = [];
  for (let first = 0; first < words.length; first++) {
    const parts = partsOf((words[first] as Piece).text);
    if (!parts) continue;
    let last = first;
    for (let next = first + 1; next < Math.min(words.length, first + LONGEST_NUMBER_WORDS); next++) {
      const [previous, word] = [words[next - 1] as Piece, words[next] as Piece];
      if (!['', ' ', '-'].includes(folded.slice(previous.end, word.start))) break;
      if (JOINERS.includes(word.text) || word.text === 'point') continue;
      const more = partsOf(word.text);
      if (!more) break;
      parts.push(...words.slice(last + 1, next).map(({ text }) => text), ...more);
      last = next;
    }
    numbers.push({ start: (words[first] as Piece).start, end: (words[last] as Piece).end, value: valueOf(parts) });
    first = last;
  }
  return numbers;
}

/** German writes a whole number as one word. */
function partsOf(word: string): string[] | undefined {
  const { values, scales } = tables();
  const isKnown = (part: string): boolean => values.has(part) || scales.has(part);
  if (isKnown(word)) return [word];
  if (word.length < 10) return undefined;
  const parts = word.split(GERMAN_JOINTS).filter((part) => part !== '' && part !== 'und');
  return parts.length > 0 && parts.every(isKnown) ? parts : undefined;
}

function valueOf(parts: string[]): number {
  const { values, scales } = tables();
  const point = parts.indexOf('point');
  if (point > 0) {
    const decimals = parts.slice(point + 1).map((part) => values.get(part));
    return valueOf(parts.slice(0, point)) + Number(`0.${decimals.join('')}`);
  }
  const terms: number[] = [];
  for (const [index, part] of parts.entries()) {
    const scale = scales.get(part);
    if (scale === undefined) terms.push(values.get(part) ?? 0);
    else if (scale < 1) terms.push(scale * (parts[index - 1] === 'a' ? 1 : (terms.pop() ?? 1)));
    else {
      let count = 0;
      while ((terms.at(-1) ?? Infinity) < scale) count += terms.pop() ?? 0;
      terms.push(scale * (count || 1));
    }
  }
  return terms.reduce((total, term) => total + term, 0);
}

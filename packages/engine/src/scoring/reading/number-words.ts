import type { Span } from './sentences.ts';

const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';

const VALUES = new Map([
  ...UNITS.split(' ').map((word, value) => [word, value] as const),
  ...TENS.split(' ').map((word, place) => [word, 20 + 10 * place] as const),
]);
export const SCALES: ReadonlyMap<string, number> = new Map([
  ['dozen', 12],
  ['hundred', 100],
  ['thousand', 1e3],
  ['million', 1e6],
  ['billion', 1e9],
  ['trillion', 1e12],
]);
const PARTS = new Map([
  ['half', 2],
  ['third', 3],
  ['quarter', 4],
  ['fourth', 4],
  ['fifth', 5],
  ['eighth', 8],
  ['tenth', 10],
]);

/** A letter for each kind of word, since a pattern that spelt the words out would be slow to compile. */
const KINDS = new Map([
  ...[...VALUES].map(([word, value]) => [word, value < 10 ? 'd' : value < 20 ? 'e' : 't'] as const),
  ...[...SCALES.keys()].map((word) => [word, 's'] as const),
  ...[...PARTS.keys()].flatMap((word) => [[word, 'f'] as const, [`${word}s`, 'f'] as const]),
  ...Object.entries({ a: 'a', and: 'n', point: 'p', half: 'h' }),
]);
const OPENING_WORD = new RegExp(`\\b(?:${[...VALUES.keys(), ...SCALES.keys()].join('|')})\\b`, 'i');
const BELOW_100 = '(?:t(?:[ -]d)?|[de])';
const NUMBER_IN_KINDS = new RegExp(
  `(?:${BELOW_100}|a(?= s))(?: s(?:(?:,| n)? ${BELOW_100})?){0,8}(?: p(?: d){1,12}| n a h|[ -][fh])?`,
  'g',
);

/** Every number that is written in English words, each read in full: there is no "six" in "thirty-six". */
export function readNumberWords(text: string): (Span & { value: number })[] {
  if (!OPENING_WORD.test(text)) return [];
  // Where each character of `kinds` starts in the text.
  const starts: number[] = [];
  let kinds = '';
  for (const { index, 0: token } of text.matchAll(/\w+|\W/g)) {
    starts.push(index);
    kinds += KINDS.get(token.toLowerCase()) ?? (' ,-'.includes(token) ? token : '.');
  }
  return [...kinds.matchAll(NUMBER_IN_KINDS)].map(({ index, 0: { length } }) => {
    const [start, end] = [starts[index]!, starts[index + length] ?? text.length];
    return { start, end, value: valueOf(text.slice(start, end).toLowerCase()) };
  });
}

function valueOf(written: string): number {
  if (written.endsWith(' and a half')) return valueOf(written.replace(' and a half', '')) + 0.5;
  const [whole = '', decimals] = written.split(' point ');
  const terms: number[] = [];
  for (const word of whole.split(/[ ,-]+/)) {
    const [scale, parts] = [SCALES.get(word), PARTS.get(word.replace(/s$/, ''))];
    if (VALUES.has(word)) terms.push(VALUES.get(word)!);
    if (parts) terms.push(terms.pop()! / parts);
    if (!scale) continue;
    let count = 0;
    while ((terms.at(-1) ?? Infinity) < scale) count += terms.pop()!;
    terms.push(scale * (count || 1));
  }
  const digits = decimals?.split(' ').map((word) => VALUES.get(word)) ?? [];
  return terms.reduce((sum, term) => sum + term, Number(`0.${digits.join('')}`));
}

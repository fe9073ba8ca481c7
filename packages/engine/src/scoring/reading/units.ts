// Units are never converted. They are read only to notice that a figure may mean something else than it seems to.
import type { Span } from './sentences.ts';

/** By what they measure: each unit's symbols and English names. `Intl` lacks the small units, and areas. */
const UNITS = {
  time: [
    'ms|milliseconds?',
    'secs?|seconds?',
    'mins?|minutes?',
    'h|hrs?|hours?',
    'days?',
    'weeks?',
    'months?',
    'years?',
  ],
  mass: ['mcg|[µμ]g|micrograms?', 'mg|milligrams?', 'g|grams?', 'kg|kilograms?', 'tonnes?|tons?', 'lbs?', 'oz|ounces?'],
  area: [
    'cm[²2]|square centimet(?:re|er)s?',
    'm[²2]|square met(?:re|er)s?',
    'km[²2]|square kilomet(?:re|er)s?',
    'ft[²2]|square f(?:oo|ee)t',
  ],
  length: [
    'mm|millimet(?:re|er)s?',
    'cm|centimet(?:re|er)s?',
    'm|met(?:re|er)s?',
    'km|kilomet(?:re|er)s?',
    'inch(?:es)?',
    'ft|f(?:oo|ee)t',
    'yards?',
    'miles?',
  ],
  volume: ['ml|millilit(?:re|er)s?', 'l|lit(?:re|er)s?', 'gallons?'],
  data: ['kb|kilobytes?', 'mb|megabytes?', 'gb|gigabytes?', 'tb|terabytes?'],
};

export interface Unit {
  measures: string;
  pattern: RegExp;
}

const ALL_UNITS: Unit[] = Object.entries(UNITS).flatMap(([measures, spellings]) =>
  spellings.map((spelling) => ({ measures, pattern: new RegExp(`^[ -]?(?:${spelling})(?![a-zà-ÿ²³\\d'’])`, 'i') })),
);
const ASKS_IN_UNIT = /\b(?:how many|in) /gi;

/** The unit that follows a figure. */
export function unitAfter(text: string, { end }: Pick<Span, 'end'>): Unit | undefined {
  const after = text.slice(end, end + 24);
  return ALL_UNITS.find(({ pattern }) => pattern.test(after));
}

/** The units in which a question wants its answer: "How many weeks ...?", "... in mg?". */
export function unitsAskedIn(question: string): Unit[] {
  return [...question.matchAll(ASKS_IN_UNIT)].flatMap(
    ({ index, 0: words }) => unitAfter(question, { end: index + words.length }) ?? [],
  );
}

/** Whether a unit measures the same as some wanted ones, and is none of them. */
export function isOtherUnit(unit: Unit | undefined, wanted: readonly Unit[]): boolean {
  return unit !== undefined && !wanted.includes(unit) && wanted.some(({ measures }) => measures === unit.measures);
}

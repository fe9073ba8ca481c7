// Compares a JSON value with a key that may hold matchers, path by path.
import type { JsonValue } from '../../pack.ts';
import { type Matcher, asMatcher } from './matchers.ts';
import { pairUp } from './pair-up.ts';
import { fieldOf, isObject, pathToField } from './values.ts';

export interface Match {
  /** Of the values that are wrong, missing or extra. */
  wrongPaths: string[];
  /** How many values were right. */
  right: number;
}

/** A text for a string, number, boolean or null, which is equal for two that count as the same. */
export type FormOf = (value: string | number | boolean | null) => string;

interface Comparison {
  formOf: FormOf;
  /** Whether a value counts as left out, where the key allows that. */
  isBlank: ((given: JsonValue) => boolean) | undefined;
}

/** Undefined means that the value is missing. */
type Given = JsonValue | undefined;

const RIGHT: Match = { wrongPaths: [], right: 1 };
const NOT_COMPARED: Match = { wrongPaths: [], right: 0 };
/** Keeps a number at the very edge of its tolerance from failing by the error of binary fractions. */
const SLACK = 1 + 1e-9;

export function matchValue(
  given: Given,
  wanted: JsonValue,
  formOf: FormOf,
  { path = '', isBlank }: { path?: string; isBlank?: Comparison['isBlank'] } = {},
): Match {
  const match = matchAt(path, given, wanted, { formOf, isBlank });
  // A key whose fields are all optional still needs an object.
  return given === undefined && match.wrongPaths.length === 0 ? wrongAt(path) : match;
}

/** The share of values that are wrong, missing or extra. */
export function distanceOf({ wrongPaths, right }: Match): number {
  return wrongPaths.length === 0 ? 0 : wrongPaths.length / (wrongPaths.length + right);
}

export function joinMatches(matches: readonly Match[]): Match {
  return {
    wrongPaths: matches.flatMap(({ wrongPaths }) => wrongPaths),
    right: matches.reduce((count, { right }) => count + right, 0),
  };
}

export function wrongAt(path: string): Match {
  return { wrongPaths: [path], right: 0 };
}

function matchAt(path: string, given: Given, wanted: JsonValue, comparison: Comparison): Match {
  const matcher = asMatcher(wanted);
  if (matcher) return applyMatcher(path, given, matcher, comparison);
  if (typeof wanted !== 'object' || wanted === null) {
    const isScalar = given === null || (given !== undefined && typeof given !== 'object');
    return isScalar && comparison.formOf(given) === comparison.formOf(wanted) ? RIGHT : wrongAt(path);
  }

  const members = Array.isArray(wanted)
    ? matchItems(path, Array.isArray(given) ? given : [], wanted, comparison)
    : matchFields(path, given, wanted, comparison);
  const match = joinMatches(members);
  if (match.wrongPaths.length > 0) return match;
  const isSameKind = Array.isArray(wanted) ? Array.isArray(given) : isObject(given);
  if (!isSameKind) return wrongAt(path);
  return members.length === 0 ? RIGHT : match;
}

function matchItems(path: string, given: JsonValue[], wanted: JsonValue[], comparison: Comparison): Match[] {
  return [
    ...wanted.map((item, index) => matchAt(`${path}[${index}]`, given[index], item, comparison)),
    ...given.slice(wanted.length).map((_, index) => wrongAt(`${path}[${wanted.length + index}]`)),
  ];
}

function matchFields(path: string, given: Given, wanted: Record<string, JsonValue>, comparison: Comparison): Match[] {
  const fields = isObject(given) ? given : {};
  const extra = Object.keys(fields).filter((name) => !Object.hasOwn(wanted, name));
  return [
    ...Object.entries(wanted).map(([name, member]) =>
      matchAt(pathToField(path, name), fieldOf(fields, name), member, comparison),
    ),
    ...extra.map((name) => wrongAt(pathToField(path, name))),
  ];
}

function applyMatcher(path: string, given: Given, matcher: Matcher, comparison: Comparison): Match {
  if ('$ignore' in matcher) return NOT_COMPARED;
  if ('$optional' in matcher) {
    const isLeftOut = given === undefined || comparison.isBlank?.(given);
    return isLeftOut ? RIGHT : matchAt(path, given, matcher.$optional, comparison);
  }
  if ('$any_of' in matcher) {
    const matches = matcher.$any_of.map((wanted) => matchAt(path, given, wanted, comparison));
    return matches.reduce((best, match) => (distanceOf(match) < distanceOf(best) ? match : best));
  }
  if ('$unordered' in matcher) {
    return Array.isArray(given) ? matchUnordered(path, given, matcher.$unordered, comparison) : wrongAt(path);
  }
  const { $near: wanted, absolute = 0, relative = 0 } = matcher;
  // The form of a string is a number only where a number in quotes counts as one.
  const number = typeof given === 'number' || typeof given === 'string' ? Number(comparison.formOf(given)) : NaN;
  return Math.abs(number - wanted) <= SLACK * Math.max(absolute, relative * Math.abs(wanted)) ? RIGHT : wrongAt(path);
}

/** Paths give an item's place in the key. Extra items come after those. */
function matchUnordered(path: string, given: JsonValue[], wanted: JsonValue[], comparison: Comparison): Match {
  const faults = wanted.map((item) => given.map((other) => matchAt('', other, item, comparison).wrongPaths.length));
  const partners = pairUp(faults);
  const extraCount = given.length - partners.filter((partner) => partner !== undefined).length;
  return joinMatches([
    ...partners.map((partner, index) =>
      matchAt(`${path}[${index}]`, partner === undefined ? undefined : given[partner], wanted[index]!, comparison),
    ),
    ...Array.from({ length: extraCount }, (_, index) => wrongAt(`${path}[${wanted.length + index}]`)),
  ]);
}

// The notation for a value in a key that more than one answer meets.
import type { JsonObject, JsonValue } from '../../pack.ts';
import { isObject, pathToField } from './values.ts';

export type Matcher =
  | { $any_of: JsonValue[] }
  | { $optional: JsonValue }
  | { $ignore: true }
  | { $unordered: JsonValue[] }
  | { $near: number; absolute?: number; relative?: number };

const isBound = (value: JsonValue | undefined): boolean => typeof value === 'number' && value >= 0;

const FORMS: Record<string, { example: string; holds(value: JsonValue, others: JsonObject): boolean }> = {
  $any_of: { example: '{"$any_of": ["NY", "New York"]}', holds: (value) => Array.isArray(value) && value.length > 0 },
  $optional: { example: '{"$optional": "celsius"}', holds: () => true },
  $ignore: { example: '{"$ignore": true}', holds: (value) => value === true },
  $unordered: { example: '{"$unordered": ["a", "b"]}', holds: (value) => Array.isArray(value) },
  $near: {
    example: '{"$near": 12, "absolute": 0.5} or {"$near": 12, "relative": 0.05}',
    holds: (value, bounds) =>
      typeof value === 'number' &&
      Object.keys(bounds).length > 0 &&
      Object.entries(bounds).every(([name, bound]) => ['absolute', 'relative'].includes(name) && isBound(bound)),
  },
};

function matcherNameOf(value: JsonObject): string | undefined {
  return Object.keys(FORMS).find((name) => Object.hasOwn(value, name));
}

function isWellFormed(value: JsonObject, name: string): boolean {
  const { [name]: operand, ...others } = value;
  return FORMS[name]!.holds(operand!, others) && (name === '$near' || Object.keys(others).length === 0);
}

/** Other fields that start with `$`, such as `$ref`, are data. */
export function asMatcher(value: JsonValue): Matcher | undefined {
  if (!isObject(value)) return undefined;
  const name = matcherNameOf(value);
  return name !== undefined && isWellFormed(value, name) ? (value as Matcher) : undefined;
}

/** The first matcher in a key that is miswritten, and would so be taken for data. */
export function findMatcherFault(
  value: unknown,
  path: (string | number)[] = [],
): { path: (string | number)[]; name: string; example: string } | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (isObject(value)) {
    const name = matcherNameOf(value);
    if (name !== undefined && !isWellFormed(value, name)) return { path, name, example: FORMS[name]!.example };
  }
  for (const [step, member] of Object.entries(value)) {
    const fault = findMatcherFault(member, [...path, Array.isArray(value) ? Number(step) : step]);
    if (fault) return fault;
  }
  return undefined;
}

/** A plain value that meets the key. Undefined means that the value is left out. */
export function exampleOf(wanted: JsonValue): JsonValue | undefined {
  return examplesOf(wanted)[0];
}

const MOST_EXAMPLES = 20;

/**
 * Plain values that meet the key: one with the first alternative of every matcher, one with the second, and so on. So
 * each alternative is in some example, and not each combination. An ignored value is left out, or is `ignored`.
 */
export function examplesOf(wanted: JsonValue, ignored?: JsonValue): (JsonValue | undefined)[] {
  const matcher = asMatcher(wanted);
  if (matcher) {
    if ('$any_of' in matcher)
      return matcher.$any_of.flatMap((each) => examplesOf(each, ignored)).slice(0, MOST_EXAMPLES);
    if ('$optional' in matcher) return [...examplesOf(matcher.$optional, ignored), undefined];
    if ('$unordered' in matcher) return examplesOf(matcher.$unordered, ignored);
    return ['$near' in matcher ? matcher.$near : ignored];
  }
  if (typeof wanted !== 'object' || wanted === null) return [wanted];
  const members = Object.entries(wanted).map(([name, member]) => ({ name, examples: examplesOf(member, ignored) }));
  const length = members.reduce((most, { examples }) => Math.max(most, examples.length), 1);
  return Array.from({ length }, (_, place) => {
    const picked = members.map(({ name, examples }) => [name, examples[place < examples.length ? place : 0]] as const);
    if (Array.isArray(wanted)) return picked.map(([, example]) => example ?? null);
    return Object.fromEntries(picked.filter(([, example]) => example !== undefined)) as JsonObject;
  });
}

/** The paths of a key's values, with the items of a list as one: `items[].price`. */
export function fieldPathsOf(wanted: JsonValue, path: string = ''): string[] {
  const matcher = asMatcher(wanted);
  if (matcher) {
    if ('$any_of' in matcher) return fieldPathsOf(matcher.$any_of[0]!, path);
    if ('$optional' in matcher) return fieldPathsOf(matcher.$optional, path);
    if ('$unordered' in matcher) return fieldPathsOf(matcher.$unordered, path);
    return '$near' in matcher ? [path] : [];
  }
  if (Array.isArray(wanted) && wanted.some((item) => isObject(item) && !asMatcher(item))) {
    return [...new Set(wanted.flatMap((item) => fieldPathsOf(item, `${path}[]`)))];
  }
  const fields = isObject(wanted) ? Object.entries(wanted) : [];
  if (fields.length === 0) return path === '' ? [] : [path];
  return fields.flatMap(([name, member]) => fieldPathsOf(member, pathToField(path, name)));
}

/** Whether a wrong path is the field, lies in it, or holds it. */
export function isInField(wrongPath: string, field: string): boolean {
  const path = wrongPath.replace(/\[\d+\]/g, '[]');
  const [shorter, longer] = path.length < field.length ? [path, field] : [field, path];
  return longer.startsWith(shorter) && ['.', '[', undefined].includes(longer[shorter.length]);
}

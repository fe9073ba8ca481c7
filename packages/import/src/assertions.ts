// The key that promptfoo's assertions imply, by which logged replies are scored again.
import { isRecord } from '@swarph/base';
import type { JsonValue } from '@swarph/engine';
import { textOf, tidy } from './table.ts';

/** One of promptfoo's checks on a reply. */
export interface Assertion {
  type: string;
  value?: JsonValue;
  /** Code that changes the reply before the check. */
  transform?: JsonValue;
}

/** What a pack can keep of a test's assertions. */
export interface AssertedKey {
  /** Any of these is right. There are none if no assertion gives a key. */
  answers: JsonValue[];
  reject: string[];
  /** The types of the assertions that a pack cannot express. */
  lost: string[];
}

const GIVES_KEY = /^(equals|i?contains(-any)?)$/;

/** Makes a key of assertions. All of them must hold, so two that each give an answer cannot both be kept. */
export function readAssertions(assertions: readonly Assertion[]): AssertedKey {
  const plain = assertions.filter(
    ({ value, transform }) => !transform && textOf(value) !== '' && !textOf(value).startsWith('file://'),
  );
  const keys = plain.filter(({ type }) => GIVES_KEY.test(type));
  const key = keys.find(({ type }) => type === 'equals') ?? (keys.length === 1 ? keys[0] : undefined);
  const wrong = plain.filter(({ type }) => type === 'not-equals');
  const listValues = ({ type, value = null }: Assertion): JsonValue[] => {
    if (!type.endsWith('-any')) return [value];
    return Array.isArray(value) ? value : textOf(value).split(',').map(tidy);
  };
  return {
    answers: key ? listValues(key) : [],
    reject: wrong.map(({ value }) => textOf(value)),
    lost: [...new Set(assertions.filter((each) => each !== key && !wrong.includes(each)).map(({ type }) => type))],
  };
}

export function listAssertions(value: unknown): Assertion[] {
  const items = Array.isArray(value) ? value.filter(isRecord) : [];
  return items.map((item) => ({ ...item, type: textOf((item.type ?? item.$ref) as JsonValue) }));
}

/** A value that needs more than its variables filled in is no key. */
export function fillVars(assertion: Assertion, vars: Record<string, unknown>): Assertion {
  const fill = (value: JsonValue): JsonValue => {
    if (Array.isArray(value)) return value.map(fill);
    if (typeof value !== 'string') return value;
    return value.replace(/\{\{\s?(\w+)\s?\}\}/g, (whole, name: string) =>
      Object.hasOwn(vars, name) ? textOf(vars[name] as JsonValue) : whole,
    );
  };
  const value = fill(assertion.value ?? null);
  return { ...assertion, value: /\{[{%]/.test(textOf(value)) ? null : value };
}

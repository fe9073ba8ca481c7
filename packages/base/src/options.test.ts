import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { checkOptions, hostOptions, numberIn, textList } from './options.ts';

const schemas = {
  ...hostOptions,
  limit: numberIn('--limit', { isWhole: true, least: 1, most: 10 }),
  strict: z.boolean(),
  tasks: textList,
};

test('options that are right, left out or not declared all pass', () => {
  const options = { limit: 10, strict: undefined, env: process.env, signal: AbortSignal.abort(), other: 1 };
  expect(() => checkOptions(schemas, options)).not.toThrow();
});

test.each([
  [{ limit: 0 }, '--limit must be a whole number from 1 to 10, not 0.'],
  [{ limit: 1.5 }, '--limit must be a whole number from 1 to 10, not 1.5.'],
  [{ limit: '3' }, '--limit must be a whole number from 1 to 10, not "3".'],
  [{ strict: 'false' }, 'the option strict is not valid: expected boolean, received string.'],
  [{ tasks: 't1' }, 'the option tasks is not valid: expected array, received string.'],
  [{ onWarning: true }, 'the option onWarning is not valid: expected a function.'],
])('%j is refused', (options, message) => {
  expect(() => checkOptions(schemas, options)).toThrow(message);
});

import { expect, test } from 'vitest';
import { findCause } from './find-cause.ts';

test.for([
  [
    'ImportError while loading conftest\nE   ImportError: cannot import name x\n1 error in 0.1s',
    'ImportError: cannot import name x',
  ],
  ['Error: the build failed\nsh: 1: pnpm: not found\n', 'sh: 1: pnpm: not found'],
  ['error[E0425]: cannot find function\nerror: could not compile', 'error[E0425]: cannot find function'],
  ['./a_test.go:3:9: undefined: Sum\nFAIL', './a_test.go:3:9: undefined: Sum'],
  ['2 passed', undefined],
])('the cause of %j', ([log, cause]) => {
  expect(findCause(log)).toBe(cause);
});

test("a test file's own error is preferred to node:test's summary of it", () => {
  expect(findCause("# Error: no database\nnot ok 1 - a.js\n  ---\n  error: 'test failed'")).toBe('Error: no database');
});

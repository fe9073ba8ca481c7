import { describe, expect, test } from 'vitest';
import { FIRST_BATCH } from './fixtures/first-batch.ts';
import { SECOND_BATCH } from './fixtures/second-batch.ts';
import { scanLeaks } from './scan-leaks.ts';

/** The docs list these among the limits, and count them as misses. */
const KNOWN_MISSES = ['others struck', 'ranking pairs'];

describe.each([
  ['first batch', FIRST_BATCH],
  ['second batch', SECOND_BATCH],
])('%s', (_, cases) => {
  test.each(cases)('$name', ({ name, leaks, pack }) => {
    const failed = new Set(scanLeaks(pack).flatMap(({ severity, task_id }) => (severity === 'error' ? [task_id] : [])));
    expect([...failed]).toEqual(leaks && !KNOWN_MISSES.includes(name) ? [pack.tasks[0].id] : []);
  });
});

import { describe, expect, test } from 'vitest';
import { clean, leak } from './fixtures/case.ts';
import { FIRST_BATCH } from './fixtures/first-batch.ts';
import { SECOND_BATCH } from './fixtures/second-batch.ts';
import { scanLeaks } from './scan-leaks.ts';

/** The docs list these among the limits, and count them as misses. */
const KNOWN_MISSES = ['others struck', 'ranking pairs'];

const STEM = 'Sound travels fastest in\nA. air\nB. steel\nC. water';
const FURTHER_CASES = [
  leak('after an open stem', 'B', `${STEM}\nOur sheet lists B.`),
  leak('letter within a remark', 'B', `${STEM}\nThe last run gave B and passed.`),
  leak('all else is wrong', 'B', `${STEM}\nAnything other than B is marked wrong.`),
  clean('interjection', 'Yes', 'Is 91 divisible by 7?\nYes, this one is tricky.'),
  clean('day of a month', 'B', 'What is 9 over 3?\nA. 1%\nB. 3%\n[approved on 3 May]'),
];

describe.each([
  ['first batch', FIRST_BATCH],
  ['second batch', SECOND_BATCH],
  ['further cases', FURTHER_CASES],
])('%s', (_, cases) => {
  test.each(cases)('$name', ({ name, leaks, pack }) => {
    const failed = new Set(scanLeaks(pack).flatMap(({ severity, task_id }) => (severity === 'error' ? [task_id] : [])));
    expect([...failed]).toEqual(leaks && !KNOWN_MISSES.includes(name) ? [pack.tasks[0].id] : []);
  });
});

import { describe, expect, test } from 'vitest';
import { clean, leak } from './fixtures/case.ts';
import { FIRST_BATCH } from './fixtures/first-batch.ts';
import { SECOND_BATCH } from './fixtures/second-batch.ts';
import { scanLeaks } from './fixtures/scan-leaks.ts';

/** The docs list these among the limits, and count them as misses. */
const KNOWN_MISSES = [
  // A number in words, in another language than English.
  'german',
  'chinese',
  'russian',
  // The answer follows from the remark, which does not spell it as the key does.
  'others struck',
  'ranking pairs',
  'by elimination',
  'position stated',
  'date respelt',
  'capital spaced',
  'all else is wrong',
  // The key stands in the task's material or in "system", and nothing calls it the answer.
  'cut question',
  'definition quotes task',
  'reworded before',
  'fact in system',
  'gum in system',
  'ranking in system',
  'capital before',
  'diagnosis',
  'boolean',
  'intent in words',
  // A letter or a small number, which a sentence often holds by chance.
  'if stuck',
  'letter within a remark',
];

const STEM = 'Sound travels fastest in\nA. air\nB. steel\nC. water';
const FURTHER_CASES = [
  leak('after an open stem', 'B', `${STEM}\nOur sheet lists B.`),
  leak('letter within a remark', 'B', `${STEM}\nThe last run gave B and passed.`),
  leak('all else is wrong', 'B', `${STEM}\nAnything other than B is marked wrong.`),
  clean('article beside lettered items', ['B', 'C', 'A'], 'Order by size.\nA: 9\nB: 2\nC: 5\nGive a list.'),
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

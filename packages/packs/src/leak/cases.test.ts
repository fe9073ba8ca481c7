import { describe, expect, test } from 'vitest';
import { clean, leak } from './fixtures/case.ts';
import { FIRST_BATCH } from './fixtures/first-batch.ts';
import { FOURTH_BATCH } from './fixtures/fourth-batch.ts';
import { scanLeaks } from './fixtures/scan-leaks.ts';
import { SECOND_BATCH } from './fixtures/second-batch.ts';
import { THIRD_BATCH } from './fixtures/third-batch.ts';

/** Leaks that the scan does not see. Most do not spell the key. */
const MISSED = [
  'german',
  'chinese',
  'russian',
  'others struck',
  'ranking pairs',
  'by elimination',
  'position stated',
  'capital spaced',
  'moodle',
];

/** Leaks that the scan is unsure of. */
const WARNED = [
  'cut question',
  'reworded before',
  'fact in system',
  'gum in system',
  'capital before',
  'diagnosis',
  'if stuck',
  'letter within a remark',
  'all else is wrong',
  'teacher first',
  'turkish',
  'small reviewer',
  'chat paste',
  'code name',
  'adjuster',
  'jsonl tail',
  'html attribute',
  'title gives it',
  'previous draft',
  'python dict',
  'range of one',
  'small chat',
  'auditor',
  'severity field',
  'colleague first',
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

const severitiesOf = ({ pack }) =>
  scanLeaks(pack).flatMap(({ severity, task_id }) => (task_id === pack.tasks[0].id ? [severity] : []));

describe.each([
  ['first batch', FIRST_BATCH],
  ['second batch', SECOND_BATCH],
  ['third batch', THIRD_BATCH],
  ['fourth batch', FOURTH_BATCH],
  ['further cases', FURTHER_CASES],
])('%s', (_, cases) => {
  const leaks = cases.filter((each) => each.leaks);
  const [missed, warned] = [MISSED, WARNED].map((names) => leaks.filter(({ name }) => names.includes(name)));

  test.each(leaks.filter((each) => !missed.includes(each) && !warned.includes(each)))('rejects $name', (each) =>
    expect(severitiesOf(each)).toEqual(['error']),
  );
  test.each(warned)('flags $name', (each) => expect(severitiesOf(each)).toHaveLength(1));
  test.fails.each(missed)('misses $name', (each) => expect(severitiesOf(each)).toHaveLength(1));
  test.each(cases.filter((each) => !each.leaks))('does not reject $name', ({ pack }) =>
    expect(scanLeaks(pack).filter(({ severity }) => severity === 'error')).toEqual([]),
  );
});

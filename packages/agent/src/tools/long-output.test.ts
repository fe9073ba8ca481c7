import { expect, test } from 'vitest';
import { keepFailures } from './long-output.ts';

const times = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index));

test("each of pytest's failures keeps its error, and the passes take no room", () => {
  const failure = (name) => [
    `_____ ${name} _____`,
    ...times(40, (line) => `    source_line_${line}()`),
    `E   AssertionError: ${name} is wrong`,
    ...times(40, (line) => `E     and: a long line of captured output, number ${line}`),
  ];
  const names = times(6, (index) => `test_bad_${index}`);
  const log = [
    '===== FAILURES =====',
    ...names.flatMap(failure),
    '===== PASSES =====',
    ...times(200, (index) => `_____ test_good_${index} _____`),
    '===== short test summary info =====',
    ...names.map((name) => `FAILED a.py::${name}`),
    ...times(200, (index) => `PASSED a.py::test_good_${index}`),
    '===== 6 failed, 200 passed =====',
  ];
  const kept = keepFailures(log.join('\n'), 6000);
  expect(names.filter((name) => kept.includes(`AssertionError: ${name} is wrong`))).toEqual(names);
  expect(kept).toContain('6 failed, 200 passed');
  expect(kept).not.toContain('test_good');
});

test('one failure among hundreds of passes is kept', () => {
  const log = times(500, (index) =>
    index === 250 ? 'not ok 250 - sums\n  expected: 4' : `ok ${index} - a passing test`,
  );
  expect(keepFailures(log.join('\n'), 1000)).toContain('not ok 250 - sums\n  expected: 4');
});

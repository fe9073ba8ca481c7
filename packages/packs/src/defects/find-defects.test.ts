import { expect, test } from 'vitest';
import { offlineFindings } from '../offline-gates.ts';
import { parsePackText } from '../pack-file.ts';
import { fixPackText } from './fix-pack-text.ts';

const lettered = (question, options, expected = 'A') => ({
  type: 'categorical',
  expected,
  prompt: [question, ...options.map((option, place) => `${'ABCD'[place]}. ${option}`)].join('\n'),
});
const asking = (prompt) => ({ type: 'numeric', expected: 77, prompt });
const packOf = (tasks, meta) => ({
  theme: 't',
  system: 'Reply as {"answer": ...}.',
  meta,
  tasks: tasks.map((task, index) => ({ id: `t${index}`, ...task })),
});
const findingsIn = (...tasks) => offlineFindings(packOf(tasks)).map(({ rule, severity }) => `${severity} ${rule}`);
const METAL = 'Which of these is a metal?';

test.each([
  ['error schema/key-not-offered', [lettered(METAL, ['neon', 'salt', 'glass'], 'D')]],
  ['error schema/repeated-option', [lettered('What is three sixths?', ['0.5', '1/2', '2', '3'])]],
  ['warning schema/repeated-option', [lettered(METAL, ['tin', 'salt', 'salt', 'neon'])]],
  ['error schema/empty-option', [lettered(METAL, ['nan', 'salt', 'glass', 'neon'])]],
  ['warning schema/spreadsheet-date', [lettered('What is a half of a quarter?', ['0.125', '2-Jan', '0.3', '0.7'])]],
  ['warning schema/misplaced-option', [lettered(METAL, ['tin', 'All of the above', 'salt', 'neon'])]],
  ['error schema/placeholder', [asking('Premise: {premise}\nHow many are left?')]],
  ['warning schema/missing-material', [asking('According to the table above, how many crates were sold?')]],
  ['warning schema/garbled-text', [asking('The cafÃ© sells 7 boxes of 11 buns. How many buns is that?')]],
  [
    'warning schema/near-copy',
    [lettered(METAL, ['tin', 'salt', 'neon']), lettered(METAL, ['salt', 'tin', 'neon'], 'B')],
  ],
  [
    'error schema/conflicting-copy',
    [lettered(METAL, ['tin', 'salt', 'neon']), lettered(METAL, ['salt', 'tin', 'neon'])],
  ],
])('%s', (finding, tasks) => expect(findingsIn(...tasks)).toEqual([finding]));

test.each([
  lettered('Which is even in x?', ['f(x) = x^2', 'x^3', 'x + 1', '2x']),
  lettered(METAL, ['tin', 'salt', 'neon', 'None of the above']),
  asking('If S = {n} for n = 7 times 11, what is its one member?'),
])('a sound task that looks like one of those is let be (%#)', (task) => expect(findingsIn(task)).toEqual([]));

test('a waiver hides its rule, and is reported with its reason', () => {
  const task = {
    ...asking('{premise} How many are left?'),
    meta: { waive: { 'schema/placeholder': 'The braces are the point.' } },
  };
  expect(offlineFindings(packOf([task]))).toMatchObject([
    { rule: 'schema/waived', message: expect.stringContaining('The braces are the point.') },
  ]);
});

test("a fix rewrites only the faulty strings, and keeps the file's layout", () => {
  const tasks = [asking('The cafÃ© sells 7 boxes of 11 buns.'), lettered(METAL, [' tin', 'salt', 'neon'])];
  const text = JSON.stringify(packOf(tasks), null, '\t').replaceAll('\n', '\r\n');
  const fixed = fixPackText(parsePackText(text, 'p.json'));
  expect([fixed.text, fixed.fixes.length]).toEqual([text.replace('Ã©', 'é').replace('A.  tin', 'A. tin'), 2]);
});

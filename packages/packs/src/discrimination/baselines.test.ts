import { numericDistance } from '@swarph/engine';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { baselineFindings } from './baseline-findings.ts';
import { beatsBaseline, trivialBaselines } from './baselines.ts';
import { bestConstant } from './best-constant.ts';
import { inputOrder } from '../structure/members.ts';

const scoring = { partial_credit: true, strict_json: true };
const tasksOf = (count, type, make) =>
  Array.from({ length: count }, (_, i) => ({ id: `${type}${i}`, type, prompt: 'Well?', ...make(i) }));
const labels = (count, labelAt) => tasksOf(count, 'categorical', (i) => ({ expected: labelAt(i) }));
const packOf = (...tasks) => ({ theme: 'test', tasks: tasks.flat() });
const findingsOf = (pack) => baselineFindings(pack);
const yesNo = (count) => labels(count, (i) => (i % 2 ? 'yes' : 'no'));
const rankings = (prompt) => tasksOf(12, 'ranking', (i) => ({ expected: [i, 50, 500], prompt: prompt(i) }));

test.each([
  ['commonest-key', 0.1, labels(20, (i) => (i < 2 ? 'BUY' : 'SKIP'))],
  ['commonest-key', 0.4, labels(20, (i) => (i < 8 ? `label ${i}` : 'other'))],
  ['constant-number', 0.0025, tasksOf(10, 'numeric', (i) => ({ expected: 1000 + i, scoring }))],
  ['input-order', 0, rankings((i) => `Sort ${i}, 50, 500.`)],
  ['reverse-order', 0, rankings((i) => `Sort 500, 50, ${i}.`)],
  ['echo', 0.25, tasksOf(10, 'text', (i) => ({ expected: `gate ${i} shut`, prompt: `Is gate ${i} shut`, scoring }))],
])('warns when %s gets %d', (strategy, mean_distance, tasks) => {
  expect(trivialBaselines(packOf(tasks))[0]).toMatchObject({ strategy, mean_distance });
  expect(findingsOf(packOf(tasks))).toMatchObject([{ rule: 'discrimination/trivial-baseline', severity: 'warning' }]);
});

test.each([
  ['balanced yes/no', yesNo(40)],
  ['tiny', labels(4, () => 'yes')],
  ['widely spread', tasksOf(30, 'numeric', (i) => ({ expected: (i + 1) ** 2 }))],
  [
    'rebalanced by weight',
    tasksOf(20, 'categorical', (i) => ({ expected: i < 2 ? 'BUY' : 'SKIP', weight: i < 2 ? 9 : 1 })),
  ],
])('says nothing of a pack that is %s', (_, tasks) => {
  expect(findingsOf(packOf(tasks))).toEqual([]);
});

test('a mixed pack gets the best strategy for each type, and a small weak part is only noted', () => {
  const pack = packOf(
    yesNo(90),
    tasksOf(10, 'numeric', () => ({ expected: 7 })),
  );
  expect(trivialBaselines(pack)[0]).toMatchObject({
    description: 'always answering "no" (categorical), always answering 7 (numeric)',
    mean_distance: 0.45,
  });
  expect(findingsOf(pack)).toMatchObject([{ severity: 'info' }]);
});

test('no number does better than the best constant', () => {
  const rows = fc.array(fc.tuple(fc.integer({ min: -30, max: 60 }), fc.integer({ min: 1, max: 5 })), { minLength: 1 });
  const isBest = (pairs, rival) => {
    const cost = (value) => pairs.reduce((sum, [key, weight]) => sum + weight * numericDistance(value, key), 0);
    const keys = pairs.map(([key]) => key);
    const best = bestConstant(
      keys,
      Float64Array.from(pairs, (pair) => pair[1]),
    );
    return [...keys, rival / 10].every((other) => cost(best) <= cost(other) + 1e-9);
  };
  fc.assert(fc.property(rows, fc.integer({ min: -400, max: 700 }), isBest), { seed: 5, numRuns: 300 });
});

test.each([
  ['Sorting: tin, or, in', ['tin', 'or', 'in']],
  ['Sort 3.5, -3, 13, 3.', ['3.5', '-3', '13', '3']],
  ['Port Vila East; Oslo; Port Vila', ['Port Vila East', 'Oslo', 'Port Vila']],
  ['排序北京、上海', ['北京', '上海']],
])('finds the order of %s', (prompt, order) => {
  expect(inputOrder(prompt, order.toSorted())).toEqual(order);
});

test('a prompt that lacks a member has no order', () => {
  expect(inputOrder('Name the planets from Venus on.', ['Venus', 'Earth'])).toBeNull();
});

test('beating a baseline takes a real lead', () => {
  const pack = packOf(yesNo(40));
  const [baseline] = trivialBaselines(pack);
  const beats = (distanceAt) => beatsBaseline(pack.tasks, baseline.distances.map(distanceAt), baseline);
  expect(beats(() => 0)).toBe(true);
  expect(beats(() => 1)).toBe(false);
  expect(beats((distance, index) => (index < 4 ? 0 : distance))).toBe(false);
});

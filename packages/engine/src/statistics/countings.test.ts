import { expect, test } from 'vitest';
import { compareModels } from './compare-models.ts';
import { testWithinMargin } from './good-enough.ts';
import { estimateMean } from './summarize.ts';

const items = Array.from({ length: 200 }, (_, i) => ({ id: `t${i}` }));
/** Its first tasks are wrong, the next are unsure, and the rest are right. */
const model = (label, wrong, unsure) => ({
  label,
  distances: items.map((_, i) => Number(i < wrong + unsure)),
  distancesIfRight: items.map((_, i) => Number(i < wrong)),
});

test.each([
  ['holds both ways', model('a', 0, 5), model('b', 40, 5), true, 'separates'],
  ['needs the unsure replies to be wrong', model('a', 0, 0), model('b', 0, 30), false, 'inconclusive'],
  ['needs them to be right', model('a', 0, 30), model('b', 30, 0), false, 'inconclusive'],
  ['turns around', model('a', 15, 0), model('b', 0, 35), false, 'inconclusive'],
])('a difference that %s', (_, a, b, significant, verdict) => {
  const { pairs, discrimination } = compareModels(items, [a, b]);
  expect([pairs[0].significant, discrimination.verdict]).toEqual([significant, verdict]);
  expect([pairs[0].unsure, discrimination.unsure]).toEqual(significant ? [undefined, undefined] : [true, true]);
});

test.each([
  [10, 'flat', true],
  [100, 'inconclusive', false],
])('two models with the same %i unsure replies are %s', (unsure, verdict, isWithin) => {
  const models = [model('a', 0, unsure), model('b', 0, unsure)];
  expect(compareModels(items, models).discrimination.verdict).toBe(verdict);
  expect(testWithinMargin(items, models, { candidates: ['b'], margin: 0.05 })[0].isWithin).toBe(isWithin);
});

test('a model is not good enough because the better one is unsure', () => {
  const [result] = testWithinMargin(items, [model('a', 0, 30), model('b', 30, 0)], { candidates: ['b'], margin: 0.05 });
  expect(result).toMatchObject({ isWithin: false, isUnsure: true });
});

test('an interval allows for a very heavy task having gone the other way', () => {
  const weighted = items.slice(0, 50).map((item, i) => ({ ...item, weight: i === 0 ? 49 : 1 }));
  const { mean, interval } = estimateMean(
    weighted,
    weighted.map((_, i) => Number(i > 10)),
  );
  expect(interval[1]).toBeCloseTo(mean + 0.5);
});

import { expect, test } from 'vitest';
import { comparableCostsOf, recommend } from './recommend.ts';

const VERDICTS = { y: true, n: false, '?': null };
const side = (label, letters, cost_usd) => ({
  label,
  outcomes: new Map(letters.split('').map((letter, at) => [`i${at}`, { resolved: VERDICTS[letter], cost_usd }])),
});
const choose = (cheap, strong, cheapUsd = 0.1) =>
  recommend([side('strong', strong, 1), side('cheap', cheap, cheapUsd)], 0.1);

test.each([
  ['one instance', 'n', 'y', null, 'too-few-instances'],
  ['a tie on a few', 'yyn', 'yyn', null, 'too-few-instances'],
  ['a tie on many', 'yyn'.repeat(20), 'yyn'.repeat(20), 'cheap', 'within-margin'],
  ['a wide gap', 'ynn'.repeat(20), 'yyy'.repeat(20), 'strong', 'within-margin'],
  ['a tie with many unsure', 'yy?'.repeat(20), 'yy?'.repeat(20), null, 'unsure-instances'],
  ['instances that the strong one never tried', 'y'.repeat(60), 'yyy', null, 'unsure-instances'],
  ['a cheap one that resolves nothing', 'n'.repeat(200), 'y'.padEnd(200, 'n'), 'strong', 'within-margin'],
  ['a tie at nothing', 'n'.repeat(60), 'n'.repeat(60), null, 'nothing-resolved'],
])('%s', (_, cheap, strong, configuration, reason) => {
  expect(choose(cheap, strong)).toMatchObject({ configuration, reason });
});

test('the instances that it asks for do settle a tie', () => {
  const { undecided } = choose('y'.repeat(10), 'y'.repeat(10));
  const enough = 'y'.repeat(10 + undecided.more_instances);
  expect([undecided.configuration, choose(enough, enough).configuration]).toEqual(['cheap', 'cheap']);
});

test('an unknown cost is not free, and one configuration is no comparison', () => {
  expect(choose('y'.repeat(60), 'y'.repeat(60), null)).toMatchObject({ configuration: 'strong', unpriced: ['cheap'] });
  expect(recommend([side('only', 'y'.repeat(60), 1)], 0.1)).toMatchObject({ configuration: null });
});

test('an attempt that was cut short makes no side look cheap, and a side may have been dropped early', () => {
  const rows = [side('a', 'y?y', 1), side('b', 'yyy', 2), side('dropped', 'n', 4)];
  expect(comparableCostsOf(rows.map(({ outcomes }) => [...outcomes.values()]))).toEqual([2, 4, 4]);
});

import { expect, test } from 'vitest';
import { testWithinMargin } from './good-enough.ts';
import { Random } from './random.ts';
import { compareSequentially, criticalZ, planLooks } from './sequential.ts';

const itemsOf = (count, extra = () => ({})) => Array.from({ length: count }, (_, i) => ({ id: `t${i}`, ...extra(i) }));

test('one look is the usual test, and more looks ask more', () => {
  expect(criticalZ(1, 1)).toBeCloseTo(1.96, 1);
  // Jennison and Turnbull give 2.040 for O'Brien-Fleming and 2.136 for a shape of 0.25, with five looks.
  expect(criticalZ(5, 5)).toBeGreaterThan(2.04);
  expect(criticalZ(5, 5)).toBeLessThan(2.136);
});

test('looks hold every item once, keep groups whole, and ignore the order of the pack', () => {
  const items = itemsOf(300, (i) => ({ group: `g${i % 100}` }));
  const looks = planLooks(items);
  expect(looks.map(({ length }) => length)).toEqual(Array(10).fill(30));
  expect(looks.every((look) => new Set(look.map(({ group }) => group)).size === 10)).toBe(true);
  expect(planLooks(items.toReversed())).toEqual(looks);
});

test('peeking at equal models raises few false alarms', () => {
  const random = new Random();
  const looks = planLooks(itemsOf(100));
  const isAlarm = () => {
    const models = ['a', 'b'].map((label) => ({
      label,
      distances: looks.flat().map(() => Number(random.uniform() < 0.4)),
    }));
    const upTo = (count) => models.map(({ label, distances }) => ({ label, distances: distances.slice(0, count) }));
    return looks.some((_, look) => compareSequentially(looks, upTo(10 * (look + 1))).isDecided);
  };
  expect(Array.from({ length: 400 }, isAlarm).filter(Boolean).length).toBeLessThan(28);
});

test('a wide gap is decided early', () => {
  const models = [0, 1].map((distance) => ({ label: `m${distance}`, distances: Array(40).fill(distance) }));
  expect(compareSequentially(planLooks(itemsOf(800)), models).remaining).toEqual(['m0']);
});

test('a model is within a margin only when enough tasks show it', () => {
  const testOn = (count, missEvery) => {
    const items = itemsOf(count);
    const models = [
      { label: 'dear', distances: items.map(() => 0) },
      { label: 'cheap', distances: items.map((_, i) => Number(i % missEvery === 0)) },
    ];
    return testWithinMargin(items, models, { candidates: ['cheap'], margin: 0.05 })[0];
  };
  expect(testOn(1000, 50).isWithin).toBe(true);
  expect(testOn(50, 50)).toMatchObject({ isWithin: false, itemsNeeded: expect.any(Number) });
  expect(testOn(1000, 10)).toMatchObject({ isWithin: false, itemsNeeded: null });
});

/** A model that misses every so many of the first items. */
const missing = (label, count, every, more) => ({
  label,
  distances: Array.from({ length: count }, (_, i) => Number(i % every === 0)),
  ...more,
});

test('with a margin a tie is decided early, for the cheaper model', () => {
  const looks = planLooks(itemsOf(2000));
  const tied = (count) => [missing('large', count, 5, { cost: 9 }), missing('small', count, 5, { cost: 1 })];
  expect(compareSequentially(looks, tied(200))).toMatchObject({ isDecided: false, itemsNeeded: null });
  expect(compareSequentially(looks, tied(200), 0.05)).toMatchObject({ isDecided: true, choice: { label: 'small' } });
  expect(compareSequentially(looks, tied(100), 0.02).itemsNeeded).toBeGreaterThan(100);
});

test('a cheaper model that is not yet shown is named, with the items that would tell', () => {
  const models = [missing('large', 100, 1000, { cost: 9 }), missing('small', 100, 25, { cost: 1 })];
  const { choice } = compareSequentially(planLooks(itemsOf(2000)), models, 0.05);
  expect([choice.label, choice.undecided.label]).toEqual(['large', 'small']);
});

test('no model is chosen on the strength of one counting of unsure replies', () => {
  const sure = missing('sure', 200, 12);
  const unsure = { ...missing('unsure', 200, 6), distancesIfRight: Array(200).fill(0) };
  expect(compareSequentially(planLooks(itemsOf(2000)), [sure, unsure], 0.02)).toMatchObject({
    isDecided: false,
    remaining: ['sure', 'unsure'],
  });
});

test('an undecided comparison says how many items would separate the leader', () => {
  const { itemsNeeded } = compareSequentially(planLooks(itemsOf(100)), [missing('a', 100, 4), missing('b', 100, 5)]);
  // A gap of 0.05, where the models disagree on 35% of the items.
  expect(itemsNeeded).toBeGreaterThan(1000);
  expect(itemsNeeded).toBeLessThan(1700);
});

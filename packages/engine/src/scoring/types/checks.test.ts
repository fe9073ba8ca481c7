import { expect, test } from 'vitest';
import { scoreReply } from '../score-reply.ts';

const score = (expected, reply, more = {}) => scoreReply({ type: 'checks', expected, ...more }, reply);

test.each([
  [{ contains: 'Sorry' }, 'Sorry.', 'sorry.'],
  [{ contains: 'Sorry', ignore_case: true, not: true }, 'No.', 'SORRY'],
  [{ equals: 'No' }, 'No', 'No.'],
  [{ regex: '^- ', min: 2, max: 2 }, '- a\n- b', '- a\n- b\n- c'],
  [{ regex: '!', max: 1 }, 'Hello', 'Hello!!'],
  [{ regex: '^b', flags: '' }, 'b\na', 'a\nb'],
  [{ words: { max: 3 } }, "- It's well-made — yes", '今天天气'],
  [{ json: true }, ' [1] ', '```json\n[1]\n```'],
  [{ json: true, allow_fence: true }, '```json\n[1]\n```', 'Here: [1]'],
  [{ json: { items: { $ref: '#/definitions/id' }, definitions: { id: { type: 'integer' } } } }, '[1]', '["1"]'],
  [{ any_of: [{ equals: 'a' }, { equals: 'b' }] }, 'b', 'c'],
])('%j passes %j and fails %j', (check, good, bad) => {
  expect([good, bad].map((reply) => score([check], reply).correct)).toEqual([true, false]);
});

test('a criterion with no verdict is unsure, negated too, unless another check settles the reply', () => {
  const rubric = { rubric: 'It is kind.' };
  expect(score([{ ...rubric, not: true }], 'Hi')).toMatchObject({ correct: null, reason: 'rubric-needs-judge' });
  expect(score([rubric, { contains: 'x' }], 'Hi').correct).toBe(false);
  expect(score([{ any_of: [rubric, { contains: 'Hi' }] }], 'Hi').correct).toBe(true);
  expect(score([rubric], { text: 'Hi', criteria: new Map([['It is kind.', true]]) }).correct).toBe(true);
});

test('an unchecked check never passes, negated or under partial credit, but another check can fail the reply', () => {
  const unchecked = { unchecked: 'python assertion' };
  const unsure = { correct: null, distance: null, reason: 'unchecked' };
  expect(score([unchecked, { contains: 'Hi' }], 'Hi')).toMatchObject(unsure);
  expect(score([{ ...unchecked, not: true }], 'Hi')).toMatchObject(unsure);
  expect(score([unchecked, { contains: 'Hi' }], 'Hi', { scoring: { partial_credit: true } })).toMatchObject(unsure);
  expect(score([unchecked, { contains: 'Hi' }], 'No').correct).toBe(false);
});

test('checks that share a name count as one', () => {
  const expected = [{ name: 'both', contains: 'a' }, { name: 'both', contains: 'b' }, { contains: 'a' }];
  expect(score(expected, 'a', { scoring: { partial_credit: true } })).toMatchObject({
    distance: 0.5,
    checks: [
      { name: 'both', passed: false },
      { name: 'contains "a"', passed: true },
    ],
  });
});

test.each([{ regex: '^"(a+)+$', not: true }, { json: { pattern: '^(a+)+$' } }, { json: { $ref: '#' } }])(
  '%j does not finish, and is unsure',
  (check) => {
    expect(score([check], `"${'a'.repeat(60)}!"`)).toMatchObject({ correct: null, reason: 'check-not-finished' });
  },
  30_000,
);

test('under partial credit, an undecided criterion is not counted as failed', () => {
  const expected = [{ rubric: 'It is kind.' }, { contains: 'x' }];
  const scoring = { partial_credit: true };
  expect(score(expected, 'Hi', { scoring })).toMatchObject({ distance: null, reason: 'rubric-needs-judge' });
  expect(score(expected, { text: 'Hi', criteria: new Map([['It is kind.', true]]) }, { scoring }).distance).toBe(0.5);
});

test.each([
  [{ contains: 'refund' }, null],
  [{ contains: 'Friday' }, null],
  [{ contains: 'Friday', not: true }, null],
  [{ contains: 'REFUND', ignore_case: true, not: true }, false],
  [{ equals: 'We refund it' }, null],
  [{ equals: 'No' }, false],
  [{ words: { max: 3 } }, null],
  [{ words: { max: 2 } }, false],
  [{ words: { min: 9 } }, null],
  [{ regex: 'e', max: 1 }, false],
  [{ regex: 'e', max: 2 }, null],
  [{ regex: '\\bit\\b', not: true }, null],
  [{ regex: 'refund(?!.*if)', not: true }, null],
  [{ json: true }, null],
  [{ rubric: 'It is kind.' }, null],
  [{ any_of: [{ equals: 'No' }, { contains: 'Friday' }] }, null],
  [{ any_of: [{ equals: 'No' }, { words: { max: 1 } }] }, false],
])('on a truncated reply, %j gives %j', (check, correct) => {
  const reply = { text: 'We refund it', isTruncated: true, criteria: new Map([['It is kind.', true]]) };
  expect(score([check], reply)).toMatchObject({ correct, reason: correct === null ? 'cut-off' : 'failed-check' });
});

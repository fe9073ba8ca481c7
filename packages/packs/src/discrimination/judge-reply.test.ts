import { expect, test } from 'vitest';
import { judgeReply } from './judge-reply.ts';

const json = (answer) => JSON.stringify({ answer });

test.each([
  ['categorical', 'Lima', json('Lima.'), 'punctuation'],
  ['categorical', '(C)', json('c'), 'punctuation'],
  ['categorical', 'late_parcel', json('Late parcel'), 'spacing'],
  ['categorical', 'C', json('C) Lima'), 'option-text'],
  ['categorical', '12', '{"answer": 12.0}', 'number-format'],
  ['categorical', 'Lima', json(['Lima']), 'needless-list'],
  ['categorical', 'Lima', 'Lima', 'no-json'],
  ['categorical', 'Lima', "{'answer': 'Lima'}", 'bad-json'],
  ['categorical', 'Lima', '```json\n{\n  "city": "Lima"\n}\n```', 'bad-json'],
  ['numeric', 2500, json('2,500'), 'number-format'],
  ['numeric', -2500.5, json('-€2.500,50'), 'number-format'],
  ['numeric', 12, json('12 kg'), 'number-format'],
  ['numeric', 0.75, json('3/4'), 'number-format'],
  ['numeric', 0.75, json('75%'), 'number-format'],
  ['numeric', 2500, '{"answer": 2,500}', 'bad-json'],
  ['numeric', 12, 'Three fours.\nThe answer is 12.', 'no-json'],
  ['numeric', 12, 'Thus $\\boxed{12}$', 'no-json'],
  ['ranking', ['Ant', 'Bee'], json(['ant', 'bee']), 'case'],
  ['ranking', ['Ant', 'Bee'], json('Ant > Bee'), 'not-a-list'],
  ['ranking', ['Ant', 'Bee'], '1. Ant\n2. Bee', 'no-json'],
  ['ranking', [1, 2], '{"answer": [1.0, 2.0]}', 'number-format'],
  ['text', 'low tide', 'Low tide.', 'punctuation'],
  ['text', 'low tide', json('low tide'), 'needless-json'],
])('%s key %j: %j is a near miss for %s, and its score stands', (type, expected, reply, kind) => {
  const judged = judgeReply({ type, expected }, reply);
  expect(judged.near_miss).toBe(kind);
  expect(judged.distance).toBeGreaterThan(0);
});

test.each([
  ['categorical', 'Lima', json('lima')],
  ['categorical', 'Lima', 'It is not Lima.'],
  ['categorical', 'Lima', json(['Lima', 'Quito'])],
  ['categorical', 'C', json('C++')],
  ['categorical', 'C', json('C) or D)')],
  ['categorical', '?', json('!')],
  ['categorical', '5', json('.5')],
  ['categorical', "'a '", json("'a'")],
  ['numeric', 12, json('-12 kg')],
  ['numeric', 12, json('12 million')],
  ['numeric', 12, json('1,2')],
  ['numeric', 12, json('12 or 13')],
  ['numeric', 2500, json(2.5)],
  ['numeric', 12, 'The answer is 12. No, the answer is 13.'],
  ['ranking', ['Ant', 'Bee'], json(['bee', 'ant'])],
  ['ranking', ['a', 'A'], json(['A', 'a'])],
  ['text', 'low tide', 'Not low tide.'],
])('%s key %j: %j is no near miss', (type, expected, reply) => {
  expect(judgeReply({ type, expected }, reply).near_miss).toBeNull();
});

test('another of the choices is a wrong answer, however alike', () => {
  const task = { type: 'categorical', expected: 'ok', choices: ['ok', 'ok?'] };
  expect(judgeReply(task, json('ok?')).near_miss).toBeNull();
});

test('equal answers have one form, and no answer has none', () => {
  const answerOf = (reply) => judgeReply({ type: 'numeric', expected: 1 }, reply).answer;
  expect(['{"answer": 7.0}', json(' 7'), json({}), 'seven'].map(answerOf)).toEqual(['7', '7', null, null]);
});

test('long answers are cut, and stay apart', () => {
  const answerOf = (end) => judgeReply({ type: 'categorical', expected: 'a' }, json('x'.repeat(9000) + end)).answer;
  expect(answerOf('1').length).toBeLessThanOrEqual(80);
  expect(answerOf('1')).not.toBe(answerOf('2'));
});

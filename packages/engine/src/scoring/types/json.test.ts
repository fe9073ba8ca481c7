import { expect, test } from 'vitest';
import { scoreReply } from '../score-reply.ts';

const score = (expected, reply, more = {}) => scoreReply({ type: 'json', expected, ...more }, JSON.stringify(reply));

test('a key may have an "answer" of its own', () => {
  const expected = { answer: { days: 30 }, source: 'returns.md' };
  expect([expected, { answer: expected }].map((reply) => score(expected, reply).correct)).toEqual([true, true]);
  expect(score(expected, { ...expected, source: 'faq.md' })).toMatchObject({ correct: false, wrong_paths: ['source'] });
});

test('a reply that meets the key is wrong if the response schema rejects it', () => {
  const response_schema = { properties: { level: { enum: ['low', 'high'] }, total: { type: 'number' } } };
  const expected = { level: 'high', total: 12 };
  const pathsOf = (reply) => score(expected, reply, { response_schema }).wrong_paths;
  expect(score(expected, { level: 'High', total: '12' }).correct).toBe(true);
  expect(score(expected, { level: 'High', total: '12' }, { response_schema }).correct).toBe(false);
  expect([expected, { level: 'High', total: '12' }].map(pathsOf)).toEqual([[], ['level', 'total']]);
});

test('a response schema may describe the wrapper', () => {
  const response_schema = { properties: { answer: { required: ['total'] } }, required: ['answer'] };
  expect(score({ total: 12 }, { answer: { total: 12 } }, { response_schema }).correct).toBe(true);
});

test('a reply that meets its response schema keeps the format, for a task of any type', () => {
  const response_schema = { type: 'object', required: ['queue'] };
  const task = { type: 'categorical', expected: 'bug', choices: ['bug', 'billing'], response_schema };
  const keeps = (reply) => scoreReply(task, reply).format_kept;
  expect(['{"queue": "bug"}', '{"team": "bug"}', 'bug'].map(keeps)).toEqual([true, false, false]);
});

import { plainRequest } from '@swarph/models';
import { expect, test } from 'vitest';
import { withKeys } from '../call.ts';
import { recordOf } from './record.ts';
import { readReplies } from './replies-file.ts';

const model = { spec: { id: 'm', backend: 'lab', label: 'm' }, endpoint: 'e' };
const request = plainRequest({ prompt: 'Add.' }, { responseSchema: { type: 'object' } });
const [call] = withKeys([{ model, taskId: 't', repeat: 0, request }]);
const usage = { tokensIn: 2, tokensThought: 0, tokensOut: 0, estimated: true };
const silent = { text: '', toolCalls: [], truncated: false, usage, costUsd: null, warnings: [] };

const readBack = (line) => [...readReplies([JSON.parse(JSON.stringify(line))], () => {})][0];
const CALLS = [{ name: 'add', arguments: { a: 1 } }];

test('a reply that only calls tools is recorded, and is not empty', () => {
  const toolCalls = [{ id: 'c', name: 'add', input: { a: 1 } }];
  const { reply, fault } = readBack(recordOf(call, { ...silent, toolCalls }, 1));
  expect([reply.tool_calls, reply.settings, fault]).toEqual([CALLS, {}, undefined]);
  expect(readBack(recordOf(call, { ...silent, hasMalformedCall: true }, 1)).fault).toBeUndefined();
  expect(readBack(recordOf(call, silent, 1)).fault).toContain('empty');
});

test.each([{ reply: '' }, { reply: null }, {}])('a hand-made line may have tool calls, with %j', (text) => {
  const { reply, fault } = readBack({ model: 'm', task_id: 't', tool_calls: CALLS, ...text });
  expect([reply.reply, reply.tool_calls, fault]).toEqual(['', CALLS, undefined]);
});

test("tool calls are also read as OpenAI's API gives them", () => {
  const calls = [{ id: 'c', type: 'function', function: { name: 'add', arguments: '{"a":1}' } }];
  expect(readBack({ model: 'm', task_id: 't', reply: null, tool_calls: calls }).reply.tool_calls).toEqual(CALLS);
});

test('tool calls in another shape are refused', () => {
  expect(() => readBack({ model: 'm', task_id: 't', reply: '', tool_calls: ['add'] })).toThrow('"tool_calls" must');
});

test("a count of tool calls, which is a field of the user's own, is passed over", () => {
  expect(readBack({ model: 'm', task_id: 't', reply: '4', tool_calls: 2 }).reply.tool_calls).toBeUndefined();
});

test.each(['args', 'input'])('a hand-made call may have its arguments under %s', (field) => {
  const calls = CALLS.map(({ name, arguments: given }) => ({ name, [field]: given }));
  expect(readBack({ model: 'm', task_id: 't', reply: '', tool_calls: calls }).reply.tool_calls).toEqual(CALLS);
});

test.each([{ tool_calls: CALLS[0] }, { tool_calls: JSON.stringify(CALLS) }, { toolCalls: CALLS }])(
  'calls given as %j are not read as no call',
  (calls) => {
    expect(() => readBack({ model: 'm', task_id: 't', reply: 'Done.', ...calls })).toThrow('"tool_calls"');
  },
);

import { failure } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { TOOLS, ask, askTwice, completion, faultOf, replying } from '../test/helpers.ts';
import { textMessage } from './request.ts';

const tool_calls = [{ id: 'call00001', type: 'function', function: { name: 'ls', arguments: '{}' } }];
const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] };

test.each([
  { content: 'Looking.', reasoning_content: 'Hm.' },
  { content: 'Looking.', reasoning: 'Hm.' },
  { content: [thinking, { type: 'text', text: 'Looking.' }] },
])('reasoning goes back as it came: %j', async (message) => {
  const { model, calls } = await replying(completion({ ...message, tool_calls }));
  await askTwice(model);
  expect(calls[1]!.body.messages[1]).toEqual({ role: 'assistant', ...message, tool_calls });
});

test.each([
  ['m:mistral', 'user assistant tool assistant user'],
  ['Devstral-Small:openai', 'user assistant tool assistant user'],
  ['m', 'user assistant tool user'],
])('%s gets the turns %s', async (spec, roles) => {
  const { model, calls } = await replying(completion({ tool_calls }), spec);
  await askTwice(model, {}, [textMessage('user', 'Answer now.')]);
  expect(calls[1]!.body.messages.map(({ role }) => role).join(' ')).toBe(roles);
});

test.each([
  failure(500, { message: 'Failed to parse input at pos 12: <tool_call>' }),
  failure(500, { message: 'The model produced output that does not match the expected peg-native format' }),
  failure(500, { message: 'XML syntax error on line 3: unexpected EOF' }),
  failure(500, { message: 'failed to parse JSON: unexpected end of JSON input' }),
  failure(400, { message: 'x'.repeat(999), code: 'tool_use_failed' }),
  { finish: 'function_call_filter: MALFORMED_FUNCTION_CALL' },
  {
    status: 200,
    body: { choices: [{ finish_reason: 'error', native_finish_reason: 'MALFORMED_FUNCTION_CALL', message: {} }] },
  },
])("malformed call %# is the model's doing in a dialogue, and no answer elsewhere", async (reply) => {
  const { model } = await replying(reply);
  expect(await ask(model, { tools: TOOLS })).toMatchObject({ hasMalformedCall: true, toolCalls: [] });
  await faultOf(ask(model));
});

test('a reply that merely quotes such words is an answer', async () => {
  const { model } = await replying({ content: 'XML syntax error: maximum context length' });
  expect((await ask(model, { tools: TOOLS })).hasMalformedCall).toBeUndefined();
});

test.each([
  'request (1922 tokens) exceeds the available context size (512 tokens), try increasing it',
  'the input length exceeds the context length',
  'the prompt is longer than the context length currently available to the model; shorten the prompt',
  "The input (5000 tokens) is longer than the model's context length (4096 tokens).",
  'The number of tokens to keep from the initial prompt is greater than the context length.',
  'Your input exceeds the context window of this model.',
  "This model's maximum prompt length is 131072 but the request contains 537812 tokens.",
])('%j is a full context', async (message) => {
  expect((await faultOf(ask((await replying(failure(400, { message }))).model))).kind).toBe('too-long');
});

test("a 402 about one model's longest reply stops that model alone", async () => {
  const message = 'This request requires more credits, or fewer max_tokens. You requested up to 65536 tokens';
  const { model } = await replying(failure(402, { code: 402, message }), 'v/m');
  expect(await faultOf(ask(model))).toMatchObject({ kind: 'model', message: expect.stringContaining('--max-tokens') });
});

test('a retired model is named as that, with its successor', async () => {
  const { model } = await replying(failure(404, { code: 'model_not_found', message: 'no' }), 'openai/gpt-5');
  expect((await faultOf(ask(model))).message).toContain('down on 2026-12-11. Try openai/gpt-5.6-sol.');
});

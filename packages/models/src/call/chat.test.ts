import { TEST_KEY } from '@swarph/tooling';
import { describe, expect, test, vi } from 'vitest';
import { EACH_SDK, ask, completion, faultOf, replying } from '../../test/helpers.ts';
import { refuseUnusableSettings } from '../connect.ts';

const textOf = (content: unknown) => (Array.isArray(content) ? content.map((part) => part.text).join('') : content);

describe.each(EACH_SDK)('%s', (spec) => {
  test('sends the system text, the prompt and the key as they are', async () => {
    const { model, calls } = await replying({ content: ' four\n' }, spec);
    const system = '  Keep {{this}}.\r\nZweite Zeile: ü ';
    expect(await ask(model, { system, prompt: ' 2+2? ' })).toEqual({
      text: ' four\n',
      toolCalls: [],
      truncated: false,
      usage: { tokensIn: 40, tokensThought: 0, tokensOut: 10, estimated: false },
      costUsd: null,
      warnings: [],
      answeredBy: spec,
    });
    expect(calls[0]!.body.messages.map(({ content }) => textOf(content))).toEqual([system, ' 2+2? ']);
    expect(calls[0]).toMatchObject({ model: spec, headers: { authorization: `Bearer ${TEST_KEY}` } });
  });

  test('sends earlier turns between the system text and the prompt', async () => {
    const { model, calls } = await replying({ content: '4' }, spec);
    const history = [
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hi' },
    ];
    await ask(model, { system: 'Be brief.', history, prompt: '2+2?' });
    const sent = calls[0]!.body.messages.map(({ role, content }) => ({ role, content: textOf(content) }));
    expect(sent.slice(1)).toEqual([...history, { role: 'user', content: '2+2?' }]);
  });

  test.each([undefined, ''])('sends no system message for %j', async (system) => {
    const { model, calls } = await replying({ content: '4' }, spec);
    await ask(model, { system });
    expect(calls[0]!.body.messages.map(({ role }) => role)).toEqual(['user']);
  });

  test.each([
    ['length', null],
    ['length', '{"answ'],
    ['model_length', '{"answ'],
  ])('finish reason %s with %j is truncated', async (finish, content) => {
    const { model } = await replying({ content, finish }, spec);
    expect(await ask(model)).toMatchObject({ text: content ?? '', truncated: true });
  });

  test.each([
    ['no choices', { status: 200, body: { choices: [] } }],
    ['ends in an error', { content: '{"answer": 1} and', finish: 'error' }],
    ['not JSON: <html>', { status: 200, body: '<html>Sign in to the Wi-Fi</html>' }],
    ['it is empty', { status: 200, body: '' }],
    ['not a chat completion', { status: 200, body: { choices: [{ message: 7 }] } }],
  ])('"%s" is transient, after one attempt', async (words, reply) => {
    const { model, calls } = await replying(reply, spec);
    expect(await faultOf(ask(model))).toMatchObject({ kind: 'transient', message: expect.stringContaining(words) });
    expect(calls).toHaveLength(1);
  });

  test('a filtered reply is no answer', async () => {
    const { model } = await replying({ content: 'half', finish: 'content_filter' }, spec);
    expect((await faultOf(ask(model))).kind).toBe('request');
  });

  test.each([null, { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }])(
    'usage %j is estimated',
    async (usage) => {
      const { model } = await replying({ content: '<think>12345678</think>four', usage }, spec);
      const reply = await ask(model, { system: 'abcd', prompt: 'abcdefgh' });
      expect(reply.usage).toEqual({ tokensIn: 3, tokensThought: 2, tokensOut: 1, estimated: true });
    },
  );
});

describe('settings', () => {
  const settings = { temperature: 0.5, maxTokens: 99, reasoningEffort: 'low' as const, pinProviders: ['a', 'b'] };

  test('reach OpenRouter', async () => {
    const { model, calls } = await replying({ content: '4' }, 'vendor/m');
    expect((await ask(model, { settings })).warnings).toEqual([]);
    expect(calls[0]!.body).toMatchObject({
      temperature: 0.5,
      max_tokens: 99,
      reasoning: { effort: 'low' },
      provider: { order: ['a', 'b'], allow_fallbacks: false },
    });
  });

  test('reach a compatible server, which cannot pin', async () => {
    const { model, calls } = await replying({ content: '4' });
    expect((await ask(model, { settings })).warnings).toEqual([expect.stringContaining('pin')]);
    expect(calls[0]!.body).toMatchObject({ temperature: 0.5, max_tokens: 99, reasoning_effort: 'low' });
  });

  test.each([
    ['gpt-5.5', { temperature: 0.5 }, '--temperature 0.5'],
    ['gpt-6-astra', { reasoningEffort: 'none' }, '--reasoning-effort none'],
    ['gpt-5.4-pro', { reasoningEffort: 'low' }, '--reasoning-effort low'],
    ['claude-sonnet-5', { temperature: 0 }, '--temperature 0'],
    ['claude-haiku-4-5', { temperature: 1.5 }, '--temperature 1.5'],
    ['claude-opus-5-5', { reasoningEffort: 'none' }, '--reasoning-effort none'],
  ])('that %s would not get, %j, stop it before any request', async (spec, settings, flag) => {
    const loggers = [vi.spyOn(process, 'emitWarning'), vi.spyOn(console, 'warn')];
    const { model, calls } = await replying({ content: '4' }, spec);
    expect(await faultOf(ask(model, { settings }))).toMatchObject({
      kind: 'model',
      message: expect.stringContaining(flag),
    });
    await expect(refuseUnusableSettings(model, settings)).rejects.toThrow(
      `no model was called: ${spec} does not take ${flag}`,
    );
    expect(calls).toEqual([]);
    for (const logger of loggers) expect(logger).not.toHaveBeenCalled();
  });

  test('are required of the upstream providers of OpenRouter', async () => {
    const { model, calls } = await replying({ content: '4' }, 'vendor/m');
    await ask(model, { settings: { temperature: 0 } });
    expect(calls[0]!.body.provider).toEqual({ require_parameters: true });
  });
});

test.each([
  ['m', { content: '4', reasoning_content: 'hm' }],
  ['m', { content: '4', reasoning: 'hm' }],
  ['vendor/m', { content: '4', reasoning: 'hm' }],
  ['gpt-5.5', { content: '<think>hm</think>\n\n4' }],
  [
    'm:mistral',
    {
      content: [
        { type: 'thinking', thinking: [{ type: 'text', text: 'hm' }] },
        { type: 'text', text: '4' },
      ],
    },
  ],
])('%s: reasoning in %j is kept apart', async (spec, message) => {
  const { model } = await replying(completion(message), spec);
  expect(await ask(model)).toMatchObject({ text: '4', reasoning: 'hm' });
});

test.each([
  [
    'within the completion',
    { completion_tokens: 30, total_tokens: 35, completion_tokens_details: { reasoning_tokens: 20 } },
  ],
  ['only within the total', { completion_tokens: 10, total_tokens: 35 }],
  [
    'beside the completion',
    { completion_tokens: 10, total_tokens: 35, completion_tokens_details: { reasoning_tokens: 20 } },
  ],
])('thought tokens that stand %s are counted once', async (_, usage) => {
  const { model } = await replying({ content: '4', usage: { prompt_tokens: 5, ...usage } });
  expect((await ask(model)).usage).toEqual({ tokensIn: 5, tokensThought: 20, tokensOut: 10, estimated: false });
});

test.each([
  ['vendor/m', { cost: 0.25, is_byok: false, cost_details: { upstream_inference_cost: 0.25 } }, 0.25],
  ['vendor/m', { cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
  ['vendor/m', { cost: 0, is_byok: true }, null],
  ['vendor/m', { cost: 0 }, 0],
  ['m', { cost: 3 }, null],
])('%s with usage %j costs %s', async (spec, stated, costUsd) => {
  const usage = { prompt_tokens: 5, completion_tokens: 5, total_tokens: 10, ...stated };
  const { model } = await replying({ content: '4', usage }, spec);
  expect((await ask(model)).costUsd).toBe(costUsd);
});

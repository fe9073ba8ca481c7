import { openaiModelCatalog } from '@ai-sdk/openai/internal';
import { TEST_KEY, folder } from '@swarph/tooling';
import { describe, expect, test } from 'vitest';
import {
  TOOLS,
  ask,
  askTwice,
  completion,
  envFor,
  faultOf,
  jsonServer,
  modelOf,
  responsesMessage,
} from '../../test/helpers.ts';
import { toolResultMessage } from '../request.ts';
import { dropSignedThinking } from '../index.ts';

async function start(spec: string, answer: (body, path: string) => unknown) {
  const { url, seen } = await jsonServer(answer);
  const table = (api: string) =>
    `[my-${api}]\nbase_url = "${url}"\napi = "${api}"\nprice = { in_per_mtok = 1000, out_per_mtok = 0, cached_in_per_mtok = 100 }\n`;
  const providers = `${folder({ 'p.toml': ['chat', 'responses', 'anthropic'].map(table).join('') })}/p.toml`;
  return { model: await modelOf(spec, { ...envFor(url), SWARPH_BENCH_PROVIDERS: providers }), seen };
}

describe('the Responses API', () => {
  const usage = {
    input_tokens: 1000,
    input_tokens_details: { cached_tokens: 500, cache_write_tokens: 400 },
    output_tokens: 30,
    output_tokens_details: { reasoning_tokens: 20 },
  };
  const response = (more: object = {}) => ({
    id: 'r',
    model: 'gpt-dated',
    status: 'completed',
    output: [responsesMessage('4')],
    usage,
    ...more,
  });
  const either = (_: unknown, path: string) =>
    path.endsWith('/responses') ? response() : completion({ content: '4' }).body;

  test.each([
    ['gpt-5.2', 'chat/completions', 'chat/completions'],
    ['gpt-35-turbo', 'chat/completions', 'chat/completions'],
    ['qwen-pro', 'chat/completions', 'chat/completions'],
    ['gpt-5.4-mini', 'chat/completions', 'responses'],
    ['gpt-7', 'chat/completions', 'responses'],
    ['gpt-5.3-codex', 'responses', 'responses'],
    ['o3-pro', 'responses', 'responses'],
    ['azure/gpt-5.5:openai', 'chat/completions', 'responses'],
    ['gpt-5.2:my-chat', 'chat/completions', 'chat/completions'],
    ['m:my-responses', 'responses', 'responses'],
  ])('%s is asked at %s, and with tools at %s', async (spec, ...paths) => {
    const { model, seen } = await start(spec, either);
    await ask(model);
    await ask(model, { tools: TOOLS });
    expect(seen.map(({ path }) => path)).toEqual(paths.map((path) => `/v1/${path}`));
  });

  test.each([
    [['commentary', 'final_answer'], { text: 'final_answer', reasoning: 'commentary' }],
    [['commentary', undefined], { text: 'plain', reasoning: 'commentary' }],
    [['commentary'], { text: 'commentary' }],
  ])('commentary is kept apart from an answer: %j', async (phases, expected) => {
    const output = phases.map((phase) => ({ ...responsesMessage(phase ?? 'plain'), id: String(phase), phase }));
    const { model, seen } = await start('gpt-5.5-pro', () => response({ output }));
    expect(await askTwice(model)).toMatchObject(expected);
    expect(seen[1]!.body.input.slice(1).map(({ phase }) => phase)).toEqual(phases);
  });

  test('a table that is held to chat completions refuses to turn reasoning off for tools', async () => {
    const { model, seen } = await start('gpt-5.5:my-chat', either);
    expect((await faultOf(ask(model, { tools: TOOLS }))).message).toContain('--reasoning-effort');
    await ask(model, { tools: TOOLS, settings: { reasoningEffort: 'none' } });
    expect(seen.map(({ path }) => path)).toEqual(['/v1/chat/completions']);
  });

  test("no model in the SDK's catalogue has its reasoning turned off for tools", async () => {
    for (const id of Object.keys(openaiModelCatalog).filter((name) => /^gpt-[4-9](\.\d|-[a-z]|$)/.test(name))) {
      const { model, seen } = await start(id, either);
      await ask(model, { tools: TOOLS });
      expect([id, seen[0]!.body.reasoning_effort ?? seen[0]!.body.reasoning?.effort]).toEqual([id, undefined]);
    }
  });

  test('reasoning is carried across a tool call, and nothing is stored', async () => {
    const thought = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'OPAQUE' };
    const call = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'ls', arguments: '{}' };
    const output = [thought, { ...responsesMessage('Looking.'), phase: 'commentary' }, call];
    const { model, seen } = await start('gpt-6-sol', () => response({ output }));
    const reply = await askTwice(model, { settings: { reasoningEffort: 'high', maxTokens: 99 } });
    expect(reply).toMatchObject({
      answeredBy: 'gpt-dated',
      warnings: [],
      usage: { tokensIn: 1000, tokensThought: 20, tokensOut: 10 },
    });
    const { body } = seen[1]!;
    expect(body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'], max_output_tokens: 99 });
    expect(body.reasoning).toEqual({ effort: 'high' });
    expect(body.input).toMatchObject([
      { role: 'user' },
      { type: 'reasoning', encrypted_content: 'OPAQUE' },
      { role: 'assistant', phase: 'commentary' },
      { type: 'function_call', call_id: 'call_1' },
      { type: 'function_call_output', call_id: 'call_1', output: 'a.txt' },
    ]);
  });

  test('cache reads and writes are priced', async () => {
    const { model } = await start('m:my-responses', either);
    expect((await ask(model, { settings: { reasoningEffort: 'low' } })).costUsd).toBeCloseTo(0.1 + 0.05 + 0.5);
  });

  test.each([
    [{ status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' }, output: [] }, { truncated: true }],
    [
      { status: 'incomplete', incomplete_details: { reason: 'content_filter' } },
      { kind: 'request', mayBeBilled: true },
    ],
    [
      { status: 'failed', error: { code: 'server_error', message: 'x' } },
      { kind: 'transient', mayBeBilled: true },
    ],
    [{ status: 'in_progress' }, { kind: 'transient' }],
    [{ output: [], usage: null }, { kind: 'transient' }],
  ])('%j gives %j', async (more, outcome) => {
    const { model } = await start('gpt-5.4-pro', () => response(more));
    expect(await ask(model).catch((fault) => fault)).toMatchObject(outcome);
  });
});

describe('Anthropic', () => {
  const usage = { input_tokens: 100, cache_read_input_tokens: 500, cache_creation_input_tokens: 400, output_tokens: 9 };
  const message = (more: object = {}) => ({
    type: 'message',
    id: 'm',
    model: 'claude-dated',
    content: [{ type: 'text', text: '4' }],
    stop_reason: 'end_turn',
    usage,
    ...more,
  });
  const content = [
    { type: 'thinking', thinking: '', signature: 'ONE' },
    { type: 'text', text: 'Looking.' },
    { type: 'redacted_thinking', data: 'TWO' },
    { type: 'tool_use', id: 'toolu_1', name: 'ls', input: {} },
  ];

  test('gets its own headers, and caches the system text alone', async () => {
    const { model, seen } = await start('claude-sonnet-5', () => message());
    expect(await ask(model, { system: 'Be brief.' })).toMatchObject({
      text: '4',
      answeredBy: 'claude-dated',
      warnings: [],
    });
    expect(seen[0]).toMatchObject({
      path: '/v1/messages',
      headers: { 'x-api-key': TEST_KEY, 'anthropic-version': '2023-06-01' },
      body: { system: [{ text: 'Be brief.', cache_control: { type: 'ephemeral' } }] },
    });
    expect(seen[0]!.body.cache_control).toBeUndefined();
  });

  test("takes a gateway's token, before a key that is Anthropic's own", async () => {
    const { url, seen } = await jsonServer(() => message());
    await ask(await modelOf('claude-x', { ...envFor(url), ANTHROPIC_AUTH_TOKEN: 'gateway' }));
    expect([seen[0]!.headers.authorization, seen[0]!.headers['x-api-key']]).toEqual(['Bearer gateway', undefined]);
  });

  test('has its address with or without /v1', async () => {
    const endpointOf = async (url: string) => (await modelOf('claude-x', { ANTHROPIC_BASE_URL: url })).endpoint;
    expect(await endpointOf('http://127.0.0.1:9/gateway/')).toBe(await endpointOf('http://127.0.0.1:9/gateway/v1'));
  });

  test('gets a dialogue cached, with its signed thinking in order', async () => {
    const { model, seen } = await start('claude-opus-5-5', () => message({ content, stop_reason: 'tool_use' }));
    await askTwice(model, { settings: { reasoningEffort: 'high' } });
    expect(seen[1]!.body.output_config).toEqual({ effort: 'high' });
    // Bedrock refuses the mark on the request as a whole.
    expect(seen[1]!.body.cache_control).toBeUndefined();
    expect(seen[1]!.body.messages[2].content).toMatchObject([
      { type: 'tool_result', cache_control: { type: 'ephemeral' } },
    ]);
    expect(seen[1]!.body.messages[1].content).toEqual(content);
  });

  test.each([
    ['claude-opus-5-5', message({ content }), 'ONE', false],
    ['anthropic/claude-opus-5.5', 'anthropic-claude-v1', 'ONE', false],
    ['google/gemini-x', 'google-gemini-v1', 'ONE', true],
  ])('%s after an edit of earlier turns', async (spec, reply, signature, isKept) => {
    const routed = completion({
      reasoning: 'Hm.',
      reasoning_details: [{ type: 'reasoning.text', text: 'Hm.', format: reply, signature }],
      tool_calls: [{ id: 'c1', type: 'function', function: { name: 'ls', arguments: '{}' } }],
    });
    const { model, seen } = await start(spec, () => (typeof reply === 'string' ? routed.body : reply));
    const { parts, toolCalls } = await ask(model, { tools: TOOLS });
    const turns = [{ role: 'assistant', parts: dropSignedThinking(parts) }, toolResultMessage(toolCalls[0], '')];
    await ask(model, { turns, tools: TOOLS });
    expect(JSON.stringify(seen[1]!.body).includes(signature)).toBe(isKept);
  });

  test('counts cache reads and writes', async () => {
    const { model } = await start('m:my-anthropic', () => message());
    expect(await ask(model)).toMatchObject({ usage: { tokensIn: 1000 }, costUsd: expect.closeTo(0.1 + 0.05 + 0.5) });
  });

  test('keeps a thinking budget within the token limit', async () => {
    const { model, seen } = await start('claude-haiku-4-5', () => message());
    await ask(model, { settings: { reasoningEffort: 'high', maxTokens: 2000 } });
    expect(seen[0]!.body).toMatchObject({ max_tokens: 2000, thinking: { budget_tokens: 1600 } });
    expect((await faultOf(ask(model, { settings: { reasoningEffort: 'high', maxTokens: 900 } }))).kind).toBe('model');
  });

  const error = (status: number, type: string, text: string) => [
    status,
    { type: 'error', error: { type, message: text } },
  ];
  test.each([
    [message({ stop_reason: 'max_tokens' }), { truncated: true }],
    [message({ stop_reason: 'refusal', content: [] }), { kind: 'request', mayBeBilled: true }],
    [error(400, 'invalid_request_error', 'Your credit balance is too low to access the API.'), { kind: 'backend' }],
    [error(400, 'invalid_request_error', 'prompt is too long: 213462 tokens > 200000 maximum'), { kind: 'too-long' }],
    [error(404, 'not_found_error', 'model: claude-x'), { kind: 'model' }],
    [error(529, 'overloaded_error', 'Overloaded'), { kind: 'rate-limit', mayBeBilled: false }],
  ])('reply %# gives its outcome', async (reply, outcome) => {
    const { model } = await start('claude-sonnet-5', () => reply);
    expect(await ask(model).catch((fault) => fault)).toMatchObject(outcome);
  });
});

import { TEST_KEY, chatServer, failure, folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import {
  EACH_SDK,
  TOOLS,
  ask,
  completion,
  envFor,
  faultOf,
  httpServer,
  modelOf,
  replying,
} from '../../test/helpers.ts';

const usage = { prompt_tokens: 40, completion_tokens: 1000, total_tokens: 1040, cost: 0.01 };
const NO_TOKENS = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };

test.each([
  ['a refusal', failure(400, { message: 'no' }), false],
  ['a rate limit', failure(429, { message: 'slow' }), false],
  ['a rate limit under HTTP 200', failure(200, { code: 429, message: 'slow' }), false],
  ['an overloaded server', failure(503, { message: 'busy' }), false],
  ['a gateway timeout', failure(504, { message: 'late' }), true],
  ['a failure after the model began', failure(200, { code: 502, message: 'died' }), true],
  ['a body that is not JSON', { status: 200, body: '{"choi' }, true],
  ['a filtered reply', { content: 'half', finish: 'content_filter', usage: null }, true],
  ['a broken connection', 'hang up' as const, true],
])('%s may be billed: %j, %s', async (_, reply, mayBeBilled) => {
  const { model } = await replying(reply);
  expect(await faultOf(ask(model))).toMatchObject({ mayBeBilled, costUsd: undefined });
});

test('a timeout may be billed, and a refused connection is not', async () => {
  const { url, close } = await httpServer(() => {});
  expect((await faultOf(ask(await modelOf('m', envFor(url)), {}, 200))).mayBeBilled).toBe(true);
  close();
  expect((await faultOf(ask(await modelOf('m', envFor(url))))).mayBeBilled).toBe(false);
});

test.each(['content_filter', 'error'])('a reply that ends in %s keeps its stated cost', async (finish) => {
  const { model } = await replying({ content: 'half', finish, usage }, 'vendor/m');
  expect(await faultOf(ask(model))).toMatchObject({ mayBeBilled: true, costUsd: 0.01 });
});

test("a providers table gives the model's limit, and the price of a failed reply's tokens", async () => {
  const { url } = await chatServer(() => ({ content: 'half', finish: 'content_filter', usage }));
  const toml = `[lab]\nbase_url = "${url}"\nmax_output_tokens = 2048\nprice = { in_per_mtok = 0, out_per_mtok = 20 }`;
  const model = await modelOf('m:lab', { SWARPH_BENCH_PROVIDERS: `${folder({ 'p.toml': toml })}/p.toml` });
  expect(model.maxOutputTokens).toBe(2048);
  expect((await faultOf(ask(model))).costUsd).toBe(0.02);
});

test.each(EACH_SDK)('%s: an empty reply is an answer only with a finish reason and tokens', async (spec) => {
  const outcome = async (finish: string | null, counts: object | null) =>
    ask((await replying({ content: '', finish: finish as string, usage: counts }, spec)).model);
  for (const attempt of [() => outcome(null, usage), () => outcome('stop', NO_TOKENS), () => outcome('stop', null)]) {
    expect(await faultOf(attempt())).toMatchObject({ kind: 'transient', mayBeBilled: true });
  }
  expect((await outcome('stop', usage)).text).toBe('');
});

test.each(['m', 'vendor/m'])('%s: no field of a completion keeps the key', async (spec) => {
  const called = { name: TEST_KEY, arguments: JSON.stringify({ [TEST_KEY]: [TEST_KEY] }) };
  const { status, body } = completion({
    content: TEST_KEY,
    reasoning: TEST_KEY,
    reasoning_details: [{ type: 'reasoning.encrypted', data: TEST_KEY }],
    tool_calls: [{ id: TEST_KEY, type: 'function', function: called }],
  });
  const { model } = await replying({ status, body: { ...body, model: `m-${TEST_KEY}` } }, spec);
  const reply = await ask(model, { tools: TOOLS });
  expect(reply).toMatchObject({ answeredBy: 'm-[hidden]', toolCalls: [{ name: '[hidden]' }] });
  expect(JSON.stringify(reply)).not.toContain(TEST_KEY);
});

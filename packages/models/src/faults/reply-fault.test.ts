import { type ScriptedReply, TEST_KEY, failure } from '@swarph/tooling';
import { describe, expect, test } from 'vitest';
import { EACH_SDK, ask, faultOf, replying } from '../../test/helpers.ts';

const faultFor = async (reply: ScriptedReply, spec?: string) => faultOf(ask((await replying(reply, spec)).model));

const bare = (status: number, body: unknown) => ({ status, body });
const gemini = (code: number, status: string, message: string, details: object[] = []) =>
  bare(code, [{ error: { code, status, message, details } }]);
const geminiQuota = (quotaId: string) =>
  gemini(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota', [
    { violations: [{ quotaId }] },
    { retryDelay: '7s' },
  ]);
const openRouterLimit = (message: string, reset: number) =>
  failure(429, { code: 429, message, metadata: { headers: { 'X-RateLimit-Reset': String(reset) } } });

test.each<[string, ScriptedReply, string, string]>([
  ['a 500', failure(500, { message: 'oops' }), 'transient', 'oops'],
  ['a 408', failure(408, { message: 'slow' }), 'transient', 'HTTP 408'],
  ['a 502 in HTML', bare(502, '<h1>Bad\nGateway</h1>'), 'transient', '<h1>Bad Gateway'],
  ['a 503 that mentions a key', failure(503, { message: 'invalid_api_key upstream' }), 'transient', 'HTTP 503'],
  ['a hang-up', 'hang up', 'transient', 'broke'],
  ['code 502 under 200', failure(200, { code: 502, message: 'down' }), 'transient', 'HTTP 200 with code 502'],
  ['code 429 under 200', failure(200, { code: 429, message: 'slow' }), 'rate-limit', 'slow'],
  ['code 402 under 200', failure(200, { code: 402, message: 'pay' }), 'backend', 'quota'],
  ['a quota under 200', failure(200, { code: 'insufficient_quota' }), 'backend', 'quota'],
  ['plain words under 200', bare(200, { error: 'busy' }), 'transient', 'busy'],
  ['an error in a choice', bare(200, { choices: [{ error: { code: 429 } }] }), 'rate-limit', '429'],
  ['a bad key', failure(401, { message: 'no' }), 'backend', 'OPENAI_API_KEY'],
  ['a plain 400', failure(400, { message: 'bad request' }), 'request', 'bad request'],
  ['a wrong path', bare(404, '404 page not found'), 'model', 'OPENAI_BASE_URL'],
  ['OpenAI: quota', failure(429, { type: 'insufficient_quota', message: 'pay' }), 'backend', 'quota'],
  ['OpenAI: spend limit', failure(429, { code: 'project_spend_limit_exceeded' }), 'backend', 'quota'],
  ['OpenAI: rate limit', failure(429, { code: 'rate_limit_exceeded', message: 'See billing' }), 'rate-limit', 'rate'],
  ['OpenAI: too large ever to fit', failure(429, { message: 'Request too large for m' }), 'request', 'too large'],
  ['OpenAI: unknown model', failure(404, { code: 'model_not_found' }), 'model', 'id and backend'],
  ['OpenAI: a setting', failure(400, { code: 'unsupported_value', message: 'temperature' }), 'model', 'setting'],
  ['OpenRouter: no credit', failure(402, { code: 402, message: 'Insufficient credits' }), 'backend', 'credit'],
  [
    'OpenRouter: credit held by calls in flight',
    failure(402, { code: 402 }, { 'retry-after': '2' }),
    'rate-limit',
    '402',
  ],
  ['OpenRouter: key limit', failure(403, { message: 'Key limit exceeded (total limit)' }), 'backend', 'quota'],
  [
    'OpenRouter: moderation',
    failure(403, { message: 'model requires moderation', metadata: { flagged_input: 'invalid_api_key' } }),
    'request',
    'moderation',
  ],
  ['OpenRouter: unknown model', failure(400, { message: 'a/b is not a valid model ID' }), 'model', 'a/b'],
  [
    'OpenRouter: passed on',
    failure(400, { message: 'Provider returned error', metadata: { raw: 'too long' } }),
    'request',
    'too long',
  ],
  ['Gemini: a minute', geminiQuota('GenerateRequestsPerMinutePerProjectPerModel-FreeTier'), 'rate-limit', 'rate'],
  [
    "Gemini: one model's day",
    geminiQuota('GenerateRequestsPerDayPerProjectPerModel-FreeTier'),
    'model',
    'quota is spent',
  ],
  ['Gemini: a bad key', gemini(400, 'INVALID_ARGUMENT', 'API key not valid.'), 'backend', 'key was refused'],
  [
    'Mistral: rate limit',
    bare(429, { object: 'error', message: 'Rate limit exceeded', code: '1300' }),
    'rate-limit',
    'exceeded',
  ],
  [
    'Mistral: capacity',
    bare(429, { object: 'error', message: 'Service tier capacity exceeded' }),
    'rate-limit',
    'tier',
  ],
  ['Mistral: unknown model', bare(400, { object: 'error', message: 'Invalid model: x' }), 'model', 'Invalid model'],
  ['a monthly limit', bare(429, { message: 'Monthly usage limit reached' }), 'backend', 'quota'],
  ['Ollama: not pulled', failure(404, { message: 'model "x" not found' }), 'model', 'not found'],
])('%s', async (_, reply, kind, words) => {
  expect(await faultFor(reply)).toMatchObject({ kind, message: expect.stringContaining(words) });
});

test.each(EACH_SDK)('%s makes one attempt, and keeps the fault', async (spec) => {
  const { model, calls } = await replying(failure(429, { message: 'slow' }, { 'retry-after': '1' }), spec);
  expect(await faultOf(ask(model))).toMatchObject({ kind: 'rate-limit', retryAfterMs: 1000 });
  expect(calls).toHaveLength(1);
});

describe('the time to wait', () => {
  test.each<[Record<string, string>, number | undefined]>([
    [{ 'retry-after': '120' }, 120_000],
    [{ 'retry-after': '0.5' }, 500],
    [{ 'retry-after': '1', 'retry-after-ms': '250' }, 250],
    [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, 0],
    [{ 'retry-after': 'soon' }, undefined],
    [{ 'retry-after': '-5' }, undefined],
  ])('%j is %s', async (headers, ms) => {
    expect((await faultFor(failure(503, {}, headers))).retryAfterMs).toBe(ms);
  });

  test('can be a date', async () => {
    const headers = { 'retry-after': new Date(Date.now() + 100_000).toUTCString() };
    expect((await faultFor(failure(429, {}, headers))).retryAfterMs! / 100_000).toBeCloseTo(1, 0);
  });

  test("can be in Gemini's details", async () => {
    expect((await faultFor(geminiQuota('PerMinute'))).retryAfterMs).toBe(7000);
  });

  test('makes a quota of a limit that lasts for hours', async () => {
    const fault = await faultFor(failure(429, {}, { 'retry-after': '7200' }));
    expect(fault).toMatchObject({ kind: 'backend', resetAt: expect.any(Date) });
  });

  test("tells OpenRouter's day from its minute", async () => {
    const reset = Date.now() + 60_000;
    const day = await faultFor(openRouterLimit('Rate limit exceeded: free-models-per-day', reset));
    expect(day).toMatchObject({ kind: 'backend', resetAt: new Date(reset) });
    const minute = await faultFor(openRouterLimit('Rate limit exceeded: free-models-per-min', reset));
    expect(minute).toMatchObject({ kind: 'rate-limit', retryAfterMs: expect.any(Number) });
  });
});

test("a server's words are one short line, with no escapes and no part of the key", async () => {
  const { message } = await faultFor(
    failure(400, { message: `\u001b[2J${'x'.repeat(285)}${TEST_KEY}${'y'.repeat(9000)}` }),
  );
  expect(message.length).toBeLessThan(450);
  expect(message).not.toContain('\u001b');
  expect(message).not.toContain('sk-');
});

test.each([
  [422, { type: 'budget_exceeded', message: 'Ask your admin.' }, 'backend'],
  [429, { type: 'budget_exceeded', message: 'ExceededBudget: User=u over budget.' }, 'backend'],
  [400, { message: 'Budget has been exceeded! Current cost: 26.07, Max budget: 0.25' }, 'backend'],
  [429, { type: 'budget_exceeded', message: 'LiteLLM User: u, exceeded budget for model=m' }, 'model'],
  [529, { message: 'busy' }, 'rate-limit'],
  [500, { message: 'litellm.InternalServerError: AnthropicException - Overloaded' }, 'rate-limit'],
  [503, { message: 'The model is overloaded. Please try again later.' }, 'rate-limit'],
])("a gateway's %i with %j is a fault of the kind %s", async (status, error, kind) => {
  const { model } = await replying({ status, body: { error } });
  expect((await faultOf(ask(model))).kind).toBe(kind);
});

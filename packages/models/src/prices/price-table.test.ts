import { SwarphError } from '@swarph/base';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { ask, envFor, httpServer, modelOf } from '../../test/helpers.ts';
import { costOf, estimateTokens, readPrices, refreshPrices } from '../index.ts';

const homeWith = (prices: object) =>
  folder({ 'prices.json': { version: 1, fetched_at: '2026-01-01T00:00:00Z', prices } });
const dollars = (amount: number) => ({ in_per_mtok: amount, out_per_mtok: amount });

test('a refresh stores fixed prices only, and sends no key', async () => {
  const data = [
    {
      id: 'v/paid',
      pricing: {
        prompt: '0.00000015',
        completion: '0.0000006',
        input_cache_read: '0.00000003',
        internal_reasoning: '0',
        request: '0.005',
      },
    },
    { id: 'v/free', pricing: { prompt: '0', completion: '0' } },
    { id: 'v/router', pricing: { prompt: '-1', completion: '-1' } },
    { id: 'v/blank', pricing: { prompt: '', completion: null } },
    null,
  ];
  const seen: unknown[] = [];
  const { url } = await httpServer((request, response) => {
    seen.push([request.url, request.headers.authorization]);
    response.end(JSON.stringify({ data }));
  });
  const home = folder();
  expect(readPrices(home)).toBeUndefined();
  const table = await refreshPrices({ env: envFor(url), home });
  expect(table.prices).toEqual({
    'v/paid': { in_per_mtok: 0.15, out_per_mtok: 0.6, cached_in_per_mtok: 0.03, per_request: 0.005 },
    'v/free': dollars(0),
  });
  expect(readPrices(home)).toEqual(table);
  expect(seen).toEqual([['/models', undefined]]);
});

test.each([
  [199_999, 0.199999 + 10],
  [200_000, 0.4 + 10],
  [600_000, 1.8 + 20],
])('a prompt of %i tokens is billed at its tier', async (tokensIn, usd) => {
  const overrides = [
    { min_prompt_tokens: 500_000, prompt: '0.000003', completion: '0.00002' },
    { min_prompt_tokens: 200_000, prompt: '0.000002' },
  ];
  const data = [{ id: 'v/m', pricing: { prompt: '0.000001', completion: '0.00001', overrides } }];
  const choices = [{ message: { role: 'assistant', content: 'hi' }, finish_reason: 'stop', index: 0 }];
  const usage = { prompt_tokens: tokensIn, completion_tokens: 1e6, total_tokens: tokensIn + 1e6 };
  const { url } = await httpServer((request, response) => {
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(request.url === '/models' ? { data } : { choices, usage }));
  });
  const home = folder();
  await refreshPrices({ env: envFor(url), home });
  const model = await modelOf('v/m', envFor(url), home);
  const { costUsd } = await ask(model, {}, 30_000);
  expect(costUsd).toBeCloseTo(usd, 6);
});

test.each([
  [500, 'down'],
  [200, '<html>'],
  [200, '{"data": []}'],
])('a refresh that gets %i %s keeps the old table', async (status, body) => {
  const { url } = await httpServer((_, response) => response.writeHead(status).end(body));
  const home = homeWith({ 'v/m': dollars(1) });
  await expect(refreshPrices({ env: envFor(url), home })).rejects.toThrow(SwarphError);
  expect(readPrices(home)?.prices).toEqual({ 'v/m': dollars(1) });
});

test.each(['{"vers', { version: 1, fetched_at: '', prices: { m: dollars(-1) } }])('%j is no table', (content) => {
  expect(() => readPrices(folder({ 'prices.json': content }))).toThrow('prices --refresh');
});

test.each([
  ['openai/m', {}, 1],
  ['m', {}, 1],
  ['m:gemini', {}, 2],
  ['m:mistral', {}, 3],
  ['m:ollama', {}, 0],
  ['v/other:free', {}, 0],
  ['m', { OPENAI_BASE_URL: 'https://api.openai.com/v1/' }, 1],
  ['m', { OPENAI_BASE_URL: 'http://127.0.0.1:1/v1' }, null],
  ['m-2026', {}, null],
  ['openai/m:nitro', {}, null],
  ['constructor:openrouter', {}, null],
])('%s with %j costs %s', async (spec, env, amount) => {
  const home = homeWith({ 'openai/m': dollars(1), 'google/m': dollars(2), 'mistralai/m': dollars(3) });
  const { price } = await modelOf(spec, env, home);
  expect(price && price.inPerMtok).toBe(amount);
});

test('each kind of token has its price, and thought falls back to output', () => {
  const usage = { tokensIn: 3e6, tokensThought: 2e6, tokensOut: 1e6, estimated: false };
  const price = { inPerMtok: 1, outPerMtok: 10 };
  expect(costOf(price, usage, { read: 1e6, written: 0 })).toBe(33);
  expect(
    costOf({ ...price, cachedInPerMtok: 0.5, thoughtPerMtok: 100, perRequest: 1000 }, usage, { read: 1e6, written: 0 }),
  ).toBe(1212.5);
});

test('a cache write has its own price, else a quarter more than input', () => {
  const usage = { tokensIn: 3e6, tokensThought: 0, tokensOut: 0 };
  const [price, cache] = [
    { inPerMtok: 4, outPerMtok: 0 },
    { read: 0, written: 2e6 },
  ];
  expect([costOf(price, usage, cache), costOf({ ...price, cacheWritePerMtok: 8 }, usage, cache)]).toEqual([14, 20]);
});

test.each([
  ['claude-haiku-4-5-20251001', 'anthropic/claude-haiku-4.5'],
  ['claude-sonnet-5', 'anthropic/claude-sonnet-5'],
  ['claude-sonnet-4-20250514', 'anthropic/claude-sonnet-4'],
  ['gpt-5.6:copilot', 'openai/gpt-5.6'],
])('%s has the price of %s', async (spec, listed) => {
  const prices = { [listed]: { in_per_mtok: 7, out_per_mtok: 9 } };
  const home = folder({ 'prices.json': { version: 1, fetched_at: '', prices } });
  expect((await modelOf(spec, {}, home)).price?.inPerMtok).toBe(7);
});

test('tokens are estimated from bytes', () => {
  expect(['', 'abcde', '日本語の文章'].map(estimateTokens)).toEqual([0, 2, 5]);
});

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { estimateRun, runPack } from '../packages/library/src/index.ts';
import { chatServer, cleanEnv, failure, folder, products, rightAnswer, swarph } from '../tooling/src/index.ts';

/** The scripted server counts 40 tokens in and 10 out, so a call costs $0.10. */
async function paid(script = rightAnswer) {
  const [{ url, env, calls }, cwd] = [await chatServer(script), folder()];
  const providers = join(cwd, 'providers.toml');
  writeFileSync(providers, `[paid]\nbase_url = "${url}"\nprice = { in_per_mtok = 2000, out_per_mtok = 2000 }\n`);
  return { calls, cwd, options: { models: 'm:paid', providers, env: cleanEnv(cwd, env) } };
}

test("cost is the provider's figure, else the price's, else unknown; cached replies cost nothing more", async () => {
  const { options } = await paid((call) => ({
    ...rightAnswer(call),
    usage: { prompt_tokens: 40, completion_tokens: 10, total_tokens: 50, cost: 0.25 },
  }));
  const run = () => runPack(products(2), { ...options, models: 'm:paid,v/routed,other' });
  const costs = ({ board }) => Object.fromEntries(board.map(({ label, cost_usd }) => [label, cost_usd]));
  const [first, second] = [await run(), await run()];
  expect(costs(first)).toEqual({ m: 0.2, 'v/routed': 0.5, other: null });
  expect([first.costs.actual_usd, second.costs.actual_usd, costs(second)]).toEqual([null, 0, costs(first)]);
});

test.each([1, 32])(
  'a budget counts calls in flight, %i at once, and the same command carries on',
  async (concurrency) => {
    const { options, calls } = await paid();
    const run = () => runPack(products(7), { ...options, models: 'a:paid,b:paid', maxUsd: 1, concurrency });
    const first = await run();
    expect(first.errors[0]).toContain('Stopped by the budget');
    // A request reserves about $0.40, as its input may be billed as a cache write, and then costs $0.10.
    expect(calls.length).toBeGreaterThanOrEqual(6);
    expect(first.costs.actual_usd).toBeLessThanOrEqual(1 + 1e-9);
    await run();
    expect([(await run()).ok, calls.length]).toEqual([true, 14]);
  },
);

test('with a token limit, a budget holds even when replies suddenly grow', async () => {
  const { options } = await paid((call, calls) => ({
    ...rightAnswer(call),
    usage: { prompt_tokens: 30, completion_tokens: calls.length < 4 ? 1 : 100 },
  }));
  const { costs } = await runPack(products(50), { ...options, maxUsd: 2, maxTokens: 100, concurrency: 32 });
  expect(costs.actual_usd).toBeGreaterThan(1.5);
  expect(costs.actual_usd).toBeLessThanOrEqual(2);
});

test('a dry run calls and writes nothing, and learns from earlier runs', async () => {
  const { options, calls, cwd } = await paid((call, all) =>
    all.length <= 2 ? failure(500, { message: 'oops' }, { 'retry-after': '0' }) : rightAnswer(call),
  );
  const estimate = async () => (await estimateRun(products(24), options)).costs.rows[0].estimate;
  expect(await estimate()).toMatchObject({ calls: 24, tokens_out: [120, 24_000], earlier_replies: 0 });
  expect([calls.length, readdirSync(join(cwd, '.home/swarph'))]).toEqual([0, []]);

  await runPack(products(4), options);
  expect(await estimate()).toMatchObject({ calls: 20, requests: [20, 30], tokens_out: [140, 300], earlier_replies: 4 });
  const { estimated_usd: range, actual_usd: actual } = (await runPack(products(24), options)).costs;
  expect([range[0] <= actual, actual <= range[1]]).toEqual([true, true]);
});

test('prices are listed from the stored table, which prices a run', async () => {
  const prices = {
    'v/cheap': { in_per_mtok: 1000, out_per_mtok: 1000 },
    'v/dear': { in_per_mtok: 5, out_per_mtok: 9 },
  };
  const cwd = folder({
    'p.json': products(2),
    '.home/swarph/prices.json': { version: 1, fetched_at: '2026-01-01T00:00:00Z', prices },
  });
  const { env } = await chatServer(rightAnswer);
  expect(Object.keys((await swarph(['bench', 'prices', '--grep', 'DEAR', '--json'], { cwd })).json.prices)).toEqual([
    'v/dear',
  ]);
  expect((await swarph(['bench', 'run', '--pack', 'p.json', '--models', 'v/cheap'], { cwd, env })).stdout).toContain(
    '$0.10 spent',
  );
  expect(await swarph(['bench', 'prices'], { cwd: folder() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--refresh'),
  });
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'whatever the replies, failures and concurrency, the bill stays within the cap (seed %i)',
  async (seed) => {
    let state = seed * 7919;
    const below = (bound) => (state = (state * 48_271) % 2_147_483_647) % bound;
    const maxUsd = 1 + below(30);
    let billed = 0;
    const { options, calls } = await paid((call) => {
      const fate = below(10);
      if (fate === 0) return failure(429, { message: 'slow down' }, { 'retry-after': '0' });
      const wanted = 2 ** below(14);
      const tokens = Math.min(wanted, call.body.max_tokens ?? Infinity);
      billed += (30 + tokens) * 0.002;
      // The server did the work, and its reply was lost.
      if (fate === 1) return 'hang up';
      return {
        ...rightAnswer(call),
        finish: tokens < wanted ? 'length' : 'stop',
        usage: { prompt_tokens: 30, completion_tokens: tokens },
      };
    });
    const { costs } = await runPack(products(40), {
      ...options,
      models: 'a:paid,b:paid',
      maxUsd,
      concurrency: 1 + below(16),
    });
    expect(calls.length).toBeGreaterThan(0);
    expect(billed).toBeLessThanOrEqual(maxUsd + 1e-6);
    expect(costs.actual_usd).toBeGreaterThanOrEqual(billed - 1e-6);
  },
);

test('a server that states no usage cannot pass the cap with reasoning that it hides', async () => {
  const { options, calls } = await paid((call) => ({
    ...rightAnswer(call),
    usage: { prompt_tokens: 0, completion_tokens: 0 },
  }));
  await runPack(products(50), { ...options, maxUsd: 5, maxTokens: 500 });
  // Each call may be billed 500 tokens out, which is $1.
  expect(calls.length).toBeGreaterThan(0);
  expect(calls.length).toBeLessThanOrEqual(5);
});

test('an estimate prices each prompt at its own tier', async () => {
  const cwd = folder();
  const env = cleanEnv(cwd, {});
  const tiers = [{ min_tokens_in: 1000, in_per_mtok: 1000, out_per_mtok: 0 }];
  const prices = { 'v/m': { in_per_mtok: 0.001, out_per_mtok: 0, tiers } };
  const home = folder({ 'prices.json': { version: 1, fetched_at: '2026-01-01T00:00:00Z', prices } });
  const pack = products(20);
  pack.tasks[0].prompt += ' word'.repeat(2000);
  const { costs } = await estimateRun(pack, { models: 'v/m', env: { ...env, SWARPH_HOME: home } });
  expect(costs.estimated_usd[0]).toBeGreaterThan(1);
});

test('OpenRouter is told the price that is reserved, which rises only if it has no route at that price', async () => {
  const prices = { 'v/m': { in_per_mtok: 1, out_per_mtok: 10 } };
  const home = folder({ 'prices.json': { version: 1, fetched_at: '2026-01-01T00:00:00Z', prices } });
  const noRoute = failure(404, { message: 'No endpoints found that satisfy the max price for this request' });
  const limitOf = ({ body }) => body.provider.max_price;
  const { env, calls } = await chatServer((call) => (limitOf(call).completion < 15 ? noRoute : rightAnswer(call)));
  const options = { models: 'v/m', maxUsd: 1, concurrency: 1, env: cleanEnv(home, { ...env, SWARPH_HOME: home }) };
  expect((await runPack(products(2), options)).ok).toBe(true);
  expect(calls.map(limitOf)).toEqual([1, 2, 2].map((times) => ({ prompt: times, completion: 10 * times })));
});

import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { runPack } from '../packages/library/src/index.ts';
import { chatServer, cleanEnv, failure, folder, products, rightAnswer } from '../tooling/src/index.ts';

const AT_ONCE = { 'retry-after': '0' };

async function run(count, script, options = {}) {
  const { env, calls } = await chatServer(script);
  const report = await runPack(products(count), { models: 'm', env: cleanEnv(folder(), env), ...options });
  return { report, calls, actual: report.costs.rows[0].actual };
}

describe('a passing fault is retried, and never scored', () => {
  test.each([
    ['a 500', failure(500, { message: 'oops' })],
    ['an error under HTTP 200', failure(200, { code: 502, message: 'upstream down' })],
    ['no choices', { status: 200, body: { id: 'c', choices: [] } }],
    ['half a reply', { content: '{"answer": 1}', finish: 'error' }],
    ['a dropped connection', 'hang up'],
  ])('%s', async (_name, fault) => {
    const { report, actual } = await run(2, (call, calls) => (calls.length === 1 ? fault : rightAnswer(call)), {
      models: 'v/m',
    });
    expect([report.board[0].mean_distance, actual.requests, actual.retries]).toEqual([0, 3, 1]);
  });

  test('a timeout', async () => {
    const script = (call, calls) => (calls.length === 1 ? new Promise(() => {}) : rightAnswer(call));
    expect((await run(1, script, { timeoutSeconds: 1 })).report.ok).toBe(true);
  });
});

test('a rate limit pauses and narrows every worker of its backend, which then recovers', async () => {
  const widths = [];
  let inFlight = 0;
  const script = async (call, calls) => {
    if (calls.length <= 4) return failure(429, { message: 'slow down' }, { 'retry-after': '1' });
    widths.push(++inFlight);
    await sleep(40);
    inFlight -= 1;
    return rightAnswer(call);
  };
  const { report, calls } = await run(40, script, { concurrency: 4 });
  expect(report.ok).toBe(true);
  expect(calls[4].at - calls[0].at).toBeGreaterThanOrEqual(990);
  expect([Math.max(...widths.slice(0, 3)) < 4, Math.max(...widths)]).toEqual([true, 4]);
});

test('one backend that hangs does not hold up another', async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const script = async (call, calls) => {
    if (calls.filter(({ model }) => model === 'v/quick').length === 5) release();
    if (call.model === 'slow') await released;
    return rightAnswer(call);
  };
  expect((await run(5, script, { models: 'slow,v/quick', concurrency: 1 })).report.ok).toBe(true);
});

test('a spent quota stops its backend at once, with the reset time, and the others go on', async () => {
  const reset = Date.now() + 86_400_000;
  const spent = failure(429, {
    code: 429,
    message: 'free-models-per-day',
    metadata: { headers: { 'X-RateLimit-Reset': String(reset) } },
  });
  const { report, calls } = await run(50, (call) => (call.model === 'v/m' ? spent : rightAnswer(call)), {
    models: 'v/m,other',
    concurrency: 3,
  });
  expect(calls.filter(({ model }) => model === 'v/m').length).toBeLessThanOrEqual(3);
  expect(report.errors[0]).toMatch(/openrouter stopped: .*quota/);
  expect(report.errors[0]).toContain(new Date(reset).toISOString());
  expect(report.board.map(({ label, complete, mean_distance }) => [label, complete, mean_distance])).toEqual([
    ['other', true, 0],
    ['v/m', false, null],
  ]);
});

test.each([
  ['an outage', failure(503, { message: 'down' }, AT_ONCE), 'every call is failing'],
  ['a rate limit that never lifts', failure(429, { message: 'slow down' }, AT_ONCE), 'still rate-limited'],
])('%s ends the run without trying every task', async (_name, fault, cause) => {
  const { report, calls } = await run(500, () => fault, { concurrency: 4 });
  expect(report.errors[0]).toContain(cause);
  expect(calls.length).toBeLessThan(60);
});

test('a model with errors is neither ranked nor compared', async () => {
  const script = (call) =>
    call.model === 'steady'
      ? { content: '{"answer": 0}' }
      : call.prompt.includes('11 times')
        ? rightAnswer(call)
        : failure(400, { message: 'no' });
  const { report } = await run(4, script, { models: 'patchy,steady' });
  expect([report.ok, report.board.map(({ label }) => label), report.pairs]).toEqual([false, ['steady', 'patchy'], []]);
  expect(report.detail.patchy.map(({ distance }) => distance)).toEqual([0, null, null, null]);
});

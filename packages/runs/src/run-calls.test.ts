import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ProviderError, plainRequest, soleTextOf } from '@swarph/models';
import { folder } from '@swarph/tooling';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withKeys } from './call.ts';
import { readLedger } from './ledger/ledger-file.ts';
import { withCalls } from './run-calls.ts';
import { withRun } from './run.ts';

const USD_PER_TOKEN = 0.001;

/** A provider that bills what it writes. The reply to task N needs `lengths[N]` tokens, and is cut at a lower limit. */
function openProvider(lengths) {
  const provider = { billedUsd: 0, bought: lengths.map(() => 0), onRequest: () => {} };
  const batches = new Map();

  function write({ messages, settings }, factor) {
    const task = Number(soleTextOf(messages.at(-1)));
    const tokensOut = Math.min(lengths[task], settings.maxTokens ?? Infinity);
    const truncated = tokensOut < lengths[task];
    const costUsd = factor * tokensOut * USD_PER_TOKEN;
    provider.billedUsd += costUsd;
    if (!truncated) provider.bought[task] += 1;
    const usage = { tokensIn: 1, tokensThought: 0, tokensOut, estimated: false };
    const text = truncated ? 'The answer is 0. But wait' : `whole ${task}`;
    return { text, toolCalls: [], truncated, usage, costUsd, warnings: [] };
  }

  /** A command can be killed before the provider acts, and after. */
  async function serve(act) {
    provider.onRequest();
    const result = act();
    await Promise.resolve();
    provider.onRequest();
    return result;
  }

  provider.model = {
    spec: { id: 'm', backend: 'b', label: 'm' },
    endpoint: 'e',
    price: { inPerMtok: 0, outPerMtok: USD_PER_TOKEN * 1e6 },
    complete: (request) => serve(() => write(request, 1)),
    batch: {
      find: (tag) => serve(() => (batches.has(tag) ? tag : undefined)),
      submit: (tag, requests) =>
        serve(() => {
          batches.set(
            tag,
            [...requests].map(([key, request]) => [key, write(request, 0.5)]),
          );
          return tag;
        }),
      status: () => serve(() => ({ ended: true, summary: 'completed' })),
      async *results(id) {
        for (const row of batches.get(id)) yield await serve(() => row);
      },
    },
  };
  return provider;
}

/** Gives each task's reply, or null. A kill puts the disk back as it was at that moment. */
async function runCommand(disk, provider, { tasks, batch, hasLedger, maxUsd, killAt = Infinity, concurrency = 1 }) {
  const snapshot = `${disk}.killed`;
  const interrupt = new AbortController();
  let requests = 0;
  provider.onRequest = () => {
    if (requests++ === killAt) {
      cpSync(disk, snapshot, { recursive: true });
      interrupt.abort();
    }
    if (interrupt.signal.aborted) throw new ProviderError('request', 'killed');
  };

  const replies = tasks.map(() => null);
  const plan = { kind: null, subject: 's', models: ['m'], remote: { endpoint: 'e', models: [provider.model] } };
  const options = { env: { SWARPH_HOME: join(disk, 'home') }, maxUsd, concurrency, signal: interrupt.signal };
  await withRun(plan, options, (run) => {
    const callOf = (task) => ({
      model: run.models[0],
      taskId: `${task}`,
      repeat: 0,
      request: plainRequest({ prompt: `${task}` }),
    });
    const work = {
      calls: withKeys(tasks.map(callOf)),
      account: { subject: 's', step: 'answer' },
      batch,
      ledger: hasLedger ? join(disk, 'ledger.jsonl') : undefined,
      onOutcome: ({ taskId }, { reply = null }) => (replies[tasks.indexOf(Number(taskId))] = reply),
    };
    return withCalls(run, work, (pending) => pending.make());
  });

  if (interrupt.signal.aborted) {
    rmSync(disk, { recursive: true });
    cpSync(snapshot, disk, { recursive: true });
    // The locks name this process, which lives on.
    for (const path of [snapshot, join(disk, 'home/locks')]) rmSync(path, { recursive: true, force: true });
  }
  return { replies, wasKilled: interrupt.signal.aborted };
}

const commands = fc.record({
  tasks: fc.subarray([0, 1, 2, 3, 4, 5], { minLength: 1 }),
  batch: fc.boolean(),
  hasLedger: fc.boolean(),
  maxUsd: fc.constantFrom(undefined, 0.2, 1, 3, 10),
  killAt: fc.oneof(fc.constant(Infinity), fc.nat(12)),
  concurrency: fc.constantFrom(1, 3),
});

test('whatever the kills, batches, ledgers and caps, no cap is passed, no cut reply counts, and paid work is kept', async () => {
  async function holds(lengths, sequence) {
    const [disk, provider] = [join(folder({ 'disk/.keep': '' }), 'disk'), openProvider(lengths)];
    let mayBeLost = 0;
    for (const command of sequence) {
      const before = provider.billedUsd;
      const { replies, wasKilled } = await runCommand(disk, provider, command);
      expect(provider.billedUsd - before).toBeLessThanOrEqual((command.maxUsd ?? Infinity) + 1e-6);
      command.tasks.forEach((task, index) => expect([null, `whole ${task}`]).toContain(replies[index]));
      // A kill loses the live replies that are on their way, and nothing of a batch.
      if (wasKilled && !command.batch) mayBeLost += command.concurrency;
    }

    const tasks = lengths.map((_, task) => task);
    const whole = tasks.map((task) => `whole ${task}`);
    expect((await runCommand(disk, provider, { tasks, hasLedger: true })).replies).toEqual(whole);
    expect([...readLedger(join(disk, 'ledger.jsonl'))].map(({ reply }) => reply).sort()).toEqual(whole);
    expect(provider.bought.reduce((sum, times) => sum + times)).toBeLessThanOrEqual(tasks.length + mayBeLost);
  }
  const lengths = fc.array(fc.constantFrom(5, 100, 600, 3000), { minLength: 6, maxLength: 6 });
  await fc.assert(fc.asyncProperty(lengths, fc.array(commands, { minLength: 1, maxLength: 4 }), holds), {
    seed: 31,
    numRuns: 50,
  });
});

test('commands that overlap pay once for the calls that they share', async () => {
  const [disk, provider] = [folder(), openProvider([5, 5, 5, 5])];
  const results = await Promise.all(
    [
      [0, 1, 2],
      [1, 2, 3],
    ].map((tasks) => runCommand(disk, provider, { tasks })),
  );
  expect(results.flatMap(({ replies }) => replies)).not.toContain(null);
  expect(provider.bought).toEqual([1, 1, 1, 1]);
});

test('a batch asks again, with more room, for a reply that the budget cut', async () => {
  const provider = openProvider([5, 5, 5, 3000]);
  const { replies } = await runCommand(folder(), provider, { tasks: [0, 1, 2, 3], batch: true, maxUsd: 3 });
  expect(replies.at(-1)).toBe('whole 3');
});

/** Makes each list of tasks in turn, in one run and on one account. */
function makeInTurn(disk, provider, lists, { isDryRun, onProgress }) {
  const remote = { endpoint: 'e', models: [provider.model] };
  const plan = { kind: null, subject: 's', models: ['m'], remote, isDryRun };
  return withRun(plan, { env: { SWARPH_HOME: join(disk, 'home') }, onProgress }, async (run) => {
    const [model, account] = [run.models[0], { subject: 's', step: 'answer' }];
    const callOf = (task) => ({ model, taskId: `${task}`, repeat: 0, request: plainRequest({ prompt: `${task}` }) });
    for (const tasks of lists) {
      const work = { calls: withKeys(tasks.map(callOf)), account, onOutcome: () => {} };
      await withCalls(run, work, (pending) => pending.make());
    }
    return run.costs.rowOf(model, account);
  });
}

test('progress counts the earlier calls of a step in its total', async () => {
  const shown = [];
  const onProgress = ([{ done, total }]) => shown.push(`${done}/${total}`);
  await makeInTurn(folder({}), openProvider([1, 1, 1]), [[0, 1], [2]], { onProgress });
  expect(shown.slice(-2)).toEqual(['2/3', '3/3']);
});

test('a dry run does not count the calls that a pending batch holds', async () => {
  const [disk, provider] = [folder({}), openProvider([1, 1, 1])];
  await runCommand(disk, provider, { tasks: [0, 1], batch: true, killAt: 2 });
  const { estimate, actual } = await makeInTurn(disk, provider, [[0, 1, 2]], { isDryRun: true });
  expect([estimate.calls, actual.cached]).toEqual([1, 0]);
});

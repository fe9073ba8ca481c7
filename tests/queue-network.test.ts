// Redis, the submitter and each worker are on machines of their own, whose links are cut and restored.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { CLI, chatServer, cleanEnv, folder, lacking, swarph } from '../tooling/src/index.ts';
import { shellInstance } from '../tooling/src/instances.ts';
import { lackingNamespaces, privateNetwork } from '../tooling/src/network.ts';
import { until, watched } from '../tooling/src/queue.ts';
import { SOLVE, agent, gate } from './queue-scene.ts';

const STALL_SECONDS = 2;
const CUT_MS = 2.5 * STALL_SECONDS * 1000;
const reason = lacking('redis') ?? lackingNamespaces();

const startOn = ({ through: [program, ...words] }, command, options) =>
  watched(spawn(program, [...words, ...command], options));
const queueOn = ({ hubAddress }) => ['--queue', `redis://${hubAddress}`];

/** An attempt whose second request is out, and stays so until `held` opens. */
async function midway(...flags) {
  const held = gate();
  const server = await chatServer(async (call, calls) => (calls.length === 2 && (await held), agent(call)));
  const { hub, addMachine } = await privateNetwork(server.url);
  await startOn(hub, ['redis-server', '--protected-mode', 'no', '--dir', folder()]).says('Ready to accept');

  async function addWorker() {
    const [machine, cwd] = [await addMachine(), folder()];
    const command = [process.execPath, CLI, 'worker', ...queueOn(machine), '--sandbox', 'none'];
    const worker = startOn(machine, command, { cwd, env: cleanEnv(cwd, server.env) });
    await worker.says('is ready');
    return { ...machine, ...worker };
  }

  const [worker, submitter] = await Promise.all([addWorker(), addMachine()]);
  const args = [...SOLVE, ...queueOn(submitter), '--stall-timeout', String(STALL_SECONDS), '--json', ...flags];
  const running = swarph(args, { cwd: shellInstance().cwd, through: submitter.through });
  await until(() => server.calls.length === 2);
  return { calls: server.calls, held, worker, submitter, addWorker, running };
}

/** `repeated` requests were made twice. Each reply costs $0.25. */
async function expectResolved({ running, calls }, { repeated }) {
  const { code, json, stderr } = await running;
  const [{ outcome, turns, cost_usd }] = json.attempts;
  expect([code, outcome, calls.length, cost_usd], stderr).toEqual([0, 'resolved', turns + repeated, 0.25 * turns]);
  // Unknown is honest too, where a reply's bill came after its worker was given up.
  expect([0.25 * calls.length, null]).toContain(json.costs.actual_usd);
}

describe.skipIf(reason)(`a link that is cut for longer than a lock lasts${reason ? ` (${reason})` : ''}`, () => {
  test.each([
    ['the submitter', ({ submitter }) => [submitter]],
    ['the submitter and the worker', ({ worker, submitter }) => [worker, submitter]],
  ])('to %s repeats no request', async (_, machinesOf) => {
    const run = await midway();
    machinesOf(run).forEach(({ cut }) => cut());
    run.held.open();
    await sleep(CUT_MS);
    machinesOf(run).forEach(({ restore }) => restore());
    await expectResolved(run, { repeated: 0 });
  });

  test('gives the job to another worker, which repeats only the request that was out', async () => {
    const run = await midway();
    run.worker.cut();
    run.held.open();
    await run.addWorker();
    await until(() => run.calls.length > 2);
    run.worker.restore();
    await expectResolved(run, { repeated: 1 });
  });

  test('to the submitter, for good, ends the run and blames the link', async () => {
    const run = await midway('--queue-wait', '15');
    run.submitter.cut();
    const { code, stderr } = await run.running;
    expect([code, stderr]).toEqual([2, expect.stringMatching(/Redis at \S+ was away for 15 s/)]);
  });
});

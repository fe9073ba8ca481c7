import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rightAnswer } from '../tooling/src/index.ts';
import { until } from '../tooling/src/queue.ts';
import { BENCH, SOLVE, agent, gate, scene, stepsIn, withRedis } from './queue-scene.ts';

withRedis('nothing is lost or counted twice', () => {
  /** An attempt whose second request is out, and stays so until `held` opens. */
  async function midway(stallSeconds = 2) {
    const held = gate();
    const made = await scene(async (call, calls) => (calls.length === 2 && (await held), agent(call)), {
      stallSeconds,
    });
    const first = await made.worker();
    const running = made.submit(...SOLVE, '--out', 'out');
    await until(() => made.calls.length === 2);
    return { ...made, held, first, running };
  }

  async function expectWhole({ cwd, calls, isCleared }, { code, json, stderr }, { lost = 0, seenBefore = 0 } = {}) {
    const [attempt] = json.attempts;
    const replies = stepsIn(join(cwd, 'out', attempt.trajectories[0])).filter(({ kind }) => kind === 'reply').length;
    expect([code, attempt.outcome, attempt.turns, calls.length], stderr).toEqual([
      0,
      'resolved',
      replies,
      replies + lost,
    ]);
    // A request that died with its worker may have been billed.
    const spent = lost > 0 && json.costs.actual_usd === null ? null : 0.25 * (replies - seenBefore);
    expect([attempt.cost_usd, json.costs.actual_usd]).toEqual([0.25 * replies, spent]);
    await isCleared();
  }

  test('when a worker is killed', async () => {
    const run = await midway();
    await Promise.all([run.first.kill(), run.worker()]);
    await expectWhole(run, await run.running, { lost: 1 });
  });

  test('when a worker gets SIGTERM', async () => {
    const run = await midway(30);
    const exit = run.first.kill('SIGTERM');
    await run.first.says('Stopping');
    run.held.open();
    expect([await exit, run.calls.length]).toEqual([0, 2]);
    await run.worker();
    await expectWhole(run, await run.running);
  });

  test('when Redis is killed, and is away for longer than a lock lasts', async () => {
    const run = await midway();
    await run.redis.kill();
    run.held.open();
    await Promise.all([run.first.says('Lost Redis'), new Promise((resolve) => setTimeout(resolve, 2500))]);
    await run.redis.start();
    await expectWhole(run, await run.running);
  });

  test('when the submitter is killed, and a reply comes while it is away', async () => {
    const run = await midway(5);
    const twin = await run.submit(...SOLVE);
    expect([twin.code, twin.stderr]).toEqual([2, expect.stringContaining('already running')]);
    await run.running.kill();
    run.held.open();
    const again = await run.submit(...SOLVE, '--out', 'out');
    expect(again.stderr).toContain('Attached');
    await expectWhole(run, again, { seenBefore: 1 });
  });

  test("when a pack's submitter is killed, and its worker has left by the time it is back", async () => {
    const held = gate();
    const { calls, worker, submit, isCleared } = await scene(
      async (call, all) => (all.length > 2 && (await held), rightAnswer(call)),
      { tasks: 8, stallSeconds: 2 },
    );
    const only = await worker('--concurrency', '3');
    const running = submit(...BENCH, 'v/a');
    await until(() => calls.length === 5);
    await running.kill();
    held.open();
    await only.says('left it');
    const { code, json } = await submit(...BENCH, 'v/a');
    expect([code, calls.length, json.board[0].mean_distance]).toEqual([0, 8, 0]);
    expect(json.costs.rows[0].actual).toMatchObject({ cached: 2, replies: 6 });
    await isCleared();
  });

  test('when one job kills every worker: it becomes an error, and the others are done', async () => {
    let victim;
    const { worker, submit, isCleared } = await scene(
      async (call) => {
        if (!call.prompt.includes('What is 11 ')) return rightAnswer(call);
        const dead = victim.then(({ kill }) => kill());
        victim = dead.then(() => worker());
        await dead;
        return 'hang up';
      },
      { stallSeconds: 2 },
    );
    victim = worker();
    const { code, json } = await submit(...BENCH, 'v/a');
    expect([code, json.detail['v/a'].map(({ error }) => error)]).toEqual([
      2,
      [expect.stringContaining('3 workers died'), ...Array(5).fill(null)],
    ]);
    await victim;
    await isCleared();
  });
});

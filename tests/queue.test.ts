import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withFleet } from '../packages/runs/src/index.ts';
import {
  TEST_KEY,
  chatServer,
  cleanEnv,
  failure,
  folder,
  lacking,
  products,
  rightAnswer,
  swarph,
} from '../tooling/src/index.ts';
import { shellInstance } from '../tooling/src/instances.ts';
import { queueWorker, redisServer, until } from '../tooling/src/queue.ts';

const reason = lacking('redis');
const withRedis = (name, tests) => describe.skipIf(reason)(reason ? `${name} (${reason})` : name, tests);

const FIX = { tool: 'bash', input: { command: 'echo NEW=1 OLD=1 > lib.sh' } };
const LOOK = { tool: 'bash', input: { command: 'cat lib.sh' } };
const priced = (reply) => ({
  ...reply,
  usage: { prompt_tokens: 40, completion_tokens: 10, total_tokens: 50, cost: 0.25 },
});
/** Replies depend on the dialogue alone, so that any worker can take it up at any point. */
function agent({ model, body }) {
  const moves = model === 'v/wise' ? [LOOK] : [LOOK, FIX];
  return priced(moves[body.messages.filter(({ role }) => role === 'assistant').length] ?? { content: 'NEW is 0.' });
}

function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

/** A Redis, a model and a submitter that has no key. `cwd` holds a pack and an instance. */
async function scene(script, { tasks = 6, tls = false } = {}) {
  const [redis, server] = await Promise.all([redisServer({ tls }), chatServer(script)]);
  const { cwd, instance } = shellInstance();
  writeFileSync(join(cwd, 'pack.json'), JSON.stringify(products(tasks)));
  const trust = tls ? { NODE_EXTRA_CA_CERTS: redis.certificate } : {};
  const worker = (...flags) => queueWorker(redis.url, { ...server.env, ...trust }, '--sandbox', 'none', ...flags);
  function submit(...args) {
    let child;
    const ended = swarph([...args, '--json', '--queue', redis.url, '--stall-timeout', '1.5'], {
      cwd,
      env: trust,
      onStart: (started) => (child = started),
    });
    return Object.assign(ended, { kill: () => (child.kill('SIGKILL'), ended) });
  }
  const isCleared = () => until(() => redis.command('dbsize') === '0');
  return { ...server, redis, cwd, instance, worker, submit, isCleared };
}

const BENCH = ['bench', 'run', '--pack', 'pack.json', '--models'];
const SOLVE = ['swe', 'run', '--instances', 'instances.jsonl', '--model', 'v/light'];
const GRADE = ['swe', 'grade', '--instances', 'instances.jsonl', '--predictions', 'gold'];

const TIMES_AND_IDS = /^(.*latency_s|seconds|started_at|id|after)$/;
const timeless = (value) =>
  JSON.parse(JSON.stringify(value, (key, held) => (TIMES_AND_IDS.test(key) ? undefined : held)));
const stepsIn = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

withRedis('a queue', () => {
  test('gives the reports of a local run, over TLS, and keeps secrets to itself', async () => {
    const script = (call) => (call.body.tools ? agent(call) : priced(rightAnswer(call)));
    const { redis, cwd, env, url, worker, submit, isCleared } = await scene(script, { tls: true });
    const workers = await Promise.all([worker(), worker()]);
    const localEnv = { ...env, SWARPH_HOME: folder() };
    const here = (...args) => swarph([...args, '--json'], { cwd, env: localEnv });
    const hybrid = [...SOLVE, '--diagnose-model', 'v/wise'];
    const pairs = await Promise.all([
      Promise.all([submit(...BENCH, 'v/a,v/b'), here(...BENCH, 'v/a,v/b')]),
      Promise.all([submit(...hybrid, '--out', 'far'), here(...hybrid, '--out', 'near', '--sandbox', 'none')]),
      Promise.all([submit(...GRADE, '--no-cache'), here(...GRADE, '--no-cache', '--sandbox', 'none')]),
    ]);

    // Estimates rest on whichever run was saved first.
    const settled = ({ json }) => timeless({ ...json, costs: json.costs?.rows.map(({ actual }) => actual) });
    for (const [far, near] of pairs) expect([far.code, settled(far)]).toEqual([0, settled(near)]);
    const [attempt] = pairs[1][0].json.attempts;
    expect(attempt).toMatchObject({ outcome: 'resolved', cost_by_stage: { diagnose: 0.5 } });
    const filesIn = (out) => readdirSync(join(cwd, out), { recursive: true, encoding: 'utf8' }).sort();
    expect(filesIn('far')).toEqual(filesIn('near'));
    for (const file of attempt.trajectories) {
      const [far, near] = ['far', 'near'].map((out) =>
        JSON.stringify(timeless(stepsIn(join(cwd, out, file)))).replace(/call_\d+/g, ''),
      );
      expect(far).toEqual(near);
    }

    await isCleared();
    const history = join(redis.dir, 'appendonlydir');
    const everStored = readdirSync(history)
      .map((name) => readFileSync(join(history, name), 'latin1'))
      .join('');
    expect(everStored).toContain('What is 11 times 7');
    for (const secret of [TEST_KEY, url, cwd]) expect(everStored).not.toContain(secret);
    expect(
      [...pairs.map(([far]) => far.stdout + far.stderr), ...workers.map(({ output }) => output())].join(''),
    ).not.toContain('do-not-print');
  });

  test('holds one budget and one rate limit over all workers, with a backend that only they know', async () => {
    const limited = failure(429, { message: 'slow down' }, { 'retry-after': '1' });
    const { url, calls, worker, submit } = await scene(
      (call, all) => (all.length === 2 ? limited : rightAnswer(call)),
      { tasks: 14 },
    );
    const toml = `[paid]\nbase_url = "${url}"\nprice = { in_per_mtok = 2000, out_per_mtok = 2000 }\n`;
    const providers = join(folder({ 'providers.toml': toml }), 'providers.toml');
    await Promise.all([worker('--providers', providers), worker('--providers', providers)]);

    const first = await submit(...BENCH, 'm:paid', '--max-usd', '1', '--concurrency', '1');
    expect([first.code, first.json.errors[0]]).toEqual([2, expect.stringContaining('Stopped by the budget')]);
    expect(calls[2].at - calls[1].at).toBeGreaterThanOrEqual(1000);
    expect(first.json.costs.actual_usd).toBeCloseTo(0.1 * (calls.length - 1));
    expect(first.json.costs.actual_usd).toBeLessThan(1.001);
    const second = await submit(...BENCH, 'm:paid', '--max-usd', '0.35');
    expect(second.json.costs.actual_usd).toBeGreaterThan(0.1);
    expect(second.json.costs.actual_usd).toBeLessThanOrEqual(0.35);
    expect([(await submit(...BENCH, 'm:paid')).code, calls.length]).toEqual([0, 15]);
  });

  test('says why nobody does the jobs', async () => {
    const { redis, cwd, submit, isCleared } = await scene(rightAnswer);
    const errorOf = async (running) => `${(await running).code} ${(await running).json.errors[0]}`;
    const at = (url) => errorOf(swarph([...BENCH, 'v/a', '--json', '--queue', url], { cwd }));
    const alone = await Promise.all([
      errorOf(submit(...BENCH, 'v/a', '--queue-wait', '1')),
      at(redis.url.replace('p%40ss', 'wrong')),
      at(redis.url.replace('%2F', '/')),
    ]);
    expect(alone).toEqual(
      [/^2 No worker .* Start one/, /^2 .*WRONGPASS/, /^2 --queue must look like/].map((text) =>
        expect.stringMatching(text),
      ),
    );
    expect(alone.join('')).not.toContain('do-not-print');

    const bare = await queueWorker(redis.url, { PATH: folder() }, '--name', 'bare');
    const refusals = await Promise.all(
      [[...BENCH, 'v/a'], [...BENCH, 'claude'], GRADE].map((args) => errorOf(submit(...args, '--queue-wait', '3'))),
    );
    expect(refusals).toEqual(
      [/bare .*needs OPENROUTER_API_KEY/, /bare .*--allow-programs/, /bare .*no sandbox/].map((text) =>
        expect.stringMatching(text),
      ),
    );
    await isCleared();

    redis.command('set', 'swarph:run:later:notice', JSON.stringify({ version: 2, swarph: '9.0.0', session: 's' }));
    redis.command('zadd', 'swarph:runs', String(Date.now()), 'later');
    await bare.says('Install the same release');
    await until(() => redis.command('xrange', 'swarph:run:later:inbox', '-', '+').includes('with format 2'));
  });

  test('lets no job choose a path, a URL or a kind of work', async () => {
    const { redis, cwd, url, calls, instance, worker } = await scene(agent);
    await worker();
    const run = { identity: 1, needs: { models: 'v/light', sandbox: { hasImages: false } } };
    await withFleet(run, { queue: redis.url, env: cleanEnv(cwd) }, async (fleet) => {
      let count = 0;
      const send = (kind, data, more = {}) => fleet.run({ id: `job-${count++}`, kind, data, ...more });
      const grade = (columns, more?) =>
        send('grade', { instance: { ...instance, ...columns }, patch: instance.patch, testTimeoutSeconds: 9 }, more);
      for (const repo of [instance.repo, `file://${instance.repo}`, url, '../shop'])
        await expect(grade({ repo })).rejects.toThrow('does not follow');
      await expect(grade({ instance_id: '../x' })).rejects.toThrow('instance_id must be');
      await expect(grade({ image: `${new URL(url).host}/image` })).rejects.toThrow('--registries');
      const attachment = async () => ({ refs: [[instance.base_commit, '--stdin']], shallow: [], pack: '' });
      await expect(grade({ repo: 'parcel:1' }, { attachment })).rejects.toThrow('damaged');
      await expect(send('constructor', {})).rejects.toThrow('no kind of job');
      await expect(
        send('call', { model: fleet.models[0].spec, prompt: 'p', settings: { maxTokens: -1 } }),
      ).rejects.toThrow('--max-tokens');

      const rules = { tests: 'hidden', settings: {}, limits: { steps: 1, minutes: 1, usd: 1 }, commandSeconds: 1 };
      const job = {
        kind: 'diagnosis',
        instance: { ...instance, repo: 'a/b' },
        diagnoser: fleet.models[0].spec,
        rules,
        testTimeoutSeconds: 9,
      };
      const earlier = [{ kind: 'reply', value: { move: { content: [{ type: 'file', data: url }] } } }];
      await expect(send('solve', job, { journal: { earlier } })).rejects.toThrow('more than words');
    });
    expect(calls).toEqual([]);
  });
});

withRedis('nothing is lost or counted twice', () => {
  /** An attempt whose second request is out, and stays so until `held` opens. */
  async function midway() {
    const held = gate();
    const made = await scene(async (call, calls) => (calls.length === 2 && (await held), agent(call)));
    const first = await made.worker();
    const running = made.submit(...SOLVE, '--out', 'out');
    await until(() => made.calls.length === 2);
    return { ...made, held, first, running };
  }

  async function expectWhole({ cwd, calls, isCleared }, { code, json, stderr }, { lost = 0, seenBefore = 0 } = {}) {
    const [attempt] = json.attempts;
    const replies = stepsIn(join(cwd, 'out', attempt.trajectories[0])).filter(({ kind }) => kind === 'reply').length;
    expect([code, attempt.outcome, attempt.turns, calls.length], stderr + calls.map(c=>c.body.messages.length)).toEqual([0, 'resolved', replies, replies + lost]);
    expect([attempt.cost_usd, json.costs.actual_usd]).toEqual([0.25 * replies, 0.25 * (replies - seenBefore)]);
    await isCleared();
  }

  test('when a worker is killed', async () => {
    const run = await midway();
    await Promise.all([run.first.kill(), run.worker()]);
    await expectWhole(run, await run.running, { lost: 1 });
  });

  test('when a worker gets SIGTERM', async () => {
    const run = await midway();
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
    await Promise.all([run.first.says('Lost Redis'), new Promise((resolve) => setTimeout(resolve, 2000))]);
    await run.redis.start();
    await expectWhole(run, await run.running);
  });

  test('when the submitter is killed, and a reply comes while it is away', async () => {
    const run = await midway();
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
      { tasks: 8 },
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
    const { worker, submit, isCleared } = await scene(async (call) => {
      if (!call.prompt.includes('What is 11 ')) return rightAnswer(call);
      const dead = victim.then(({ kill }) => kill());
      victim = dead.then(() => worker());
      await dead;
      return 'hang up';
    });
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

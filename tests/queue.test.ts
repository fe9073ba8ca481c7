import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withFleet } from '../packages/queue/src/index.ts';
import { TEST_KEY, cleanEnv, failure, folder, rightAnswer, swarph } from '../tooling/src/index.ts';
import { queueWorker, until } from '../tooling/src/queue.ts';
import { BENCH, GRADE, SOLVE, agent, priced, scene, stepsIn, withRedis } from './queue-scene.ts';

const TIMES_AND_IDS = /^(.*latency_s|seconds|started_at|id|after)$/;
const timeless = (value) =>
  JSON.parse(JSON.stringify(value, (key, held) => (TIMES_AND_IDS.test(key) ? undefined : held)));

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
    const second = await submit(...BENCH, 'm:paid', '--max-usd', '0.55');
    expect(second.json.costs.actual_usd).toBeGreaterThan(0.1);
    expect(second.json.costs.actual_usd).toBeLessThanOrEqual(0.55);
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
      await expect(grade({ repo: 'bundle:1' }, { attachment })).rejects.toThrow('damaged');
      await expect(send('constructor', {})).rejects.toThrow('no kind of job');
      await expect(
        send('call', {
          model: fleet.models[0].spec,
          account: {},
          request: { messages: [], settings: { maxTokens: -1 } },
        }),
      ).rejects.toThrow('--max-tokens');

      const rules = { tests: 'hidden', settings: {}, limits: { steps: 1, minutes: 1, usd: 1 }, commandSeconds: 1 };
      const job = {
        kind: 'diagnosis',
        instance: { ...instance, repo: 'a/b' },
        diagnoser: fleet.models[0].spec,
        rules,
        testTimeoutSeconds: 9,
      };
      const earlier = [{ kind: 'reply', value: { parts: [{ type: 'file', data: url }] } }];
      await expect(send('solve', job, { journal: { earlier } })).rejects.toThrow('more than words');
    });
    expect(calls).toEqual([]);
  });
});

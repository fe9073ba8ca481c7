import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listRunFolders } from '../packages/runs/src/index.ts';
import { chatServer, expectToMatchSchema, failure, folder, swarph } from '../tooling/src/index.ts';
import { fingerprint, isFirstTurn, runs, userRepo } from '../tooling/src/user-repo.ts';

const SWARM = ['swarm', '--model', 'm', '--sandbox', 'none', '--no-knowledge', '--json'];
const makes = (id, more = {}) => ({ id, goal: `Make ${id}`, allow: 'src', verify: `test -f src/${id}`, ...more });
const repoWith = (goals, files = {}) =>
  userRepo({ 'goals.yaml': JSON.stringify({ goals }), 'src/shared': 'start\n', ...files });
const statesOf = ({ goals }) => Object.fromEntries(goals.map(({ id, state }) => [id, state]));
const taskOf = ({ body }) => /<task>\s*Make (\w+)/.exec(body.messages[1].content)[1];
const isRepair = ({ body }) => body.messages[1].content.includes('<failed_patch>');

/** `commandFor` gives what the model runs in its first turn. */
const modelThat = (commandFor = async (id) => `echo ${id} > src/${id}`, lastWords = 'Done.') =>
  chatServer(async (call) => (isFirstTurn(call) ? runs(await commandFor(taskOf(call), call)) : { content: lastWords }));

/** Holds the first turns back until that many have come, so that the goals start from one base. */
function barrier(count) {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return () => (--count === 0 && open(), opened);
}

test('a held goal is saved while another still runs', async () => {
  const repo = repoWith([makes('a', { verify: 'true' }), makes('b')]);
  const readSoFar = () =>
    JSON.parse(readFileSync(join(listRunFolders(join(repo.cwd, '.home/swarph'))[0], 'swarm.json'), 'utf8'));
  let soFar;
  const { env } = await modelThat(async (id) => {
    if (id === 'b') soFar = await vi.waitFor(readSoFar, { timeout: 50_000, interval: 200 });
    return `echo ${id} > src/${id}`;
  });
  await repo.run([...SWARM, '--pause-on-flag'], env);
  expectToMatchSchema(soFar, 'swarm-report');
  expect([soFar.finished, statesOf(soFar)]).toEqual([false, { a: 'held' }]);
  expect([readSoFar().finished, statesOf(readSoFar())]).toEqual([undefined, { a: 'held', b: 'merged' }]);
});

test('a diamond merges in order, and only the new branch is written', async () => {
  const repo = repoWith([
    makes('d', { needs: ['b', 'c'] }),
    makes('b', { needs: 'a' }),
    makes('c', { needs: 'a' }),
    makes('a'),
  ]);
  const together = barrier(2);
  const { env } = await modelThat(async (id) => {
    if (id === 'b' || id === 'c') await together();
    return `ls src > $TMPDIR/seen; cp $TMPDIR/seen src/${id}`;
  });
  const before = fingerprint(repo.path);
  const first = await repo.run(SWARM, env);
  expectToMatchSchema(first.json, 'swarm-report');
  expect([first.code, statesOf(first.json)]).toEqual([0, { a: 'merged', b: 'merged', c: 'merged', d: 'merged' }]);
  expect(fingerprint(repo.path)).toEqual(before);
  const costs = JSON.parse(readFileSync(join(dirname(first.json.bundle), 'cost-attribution.json'), 'utf8'));
  expect(
    costs.rows.filter(({ step, estimate, actual }) => step === 'implement' && estimate && actual.replies),
  ).toHaveLength(4);

  const idle = await modelThat();
  const again = await repo.run([...SWARM, '--branch', 'done'], idle.env);
  expect([again.code, idle.calls.length]).toEqual([0, 0]);
  expect(repo.git('log', '--format=%s', 'HEAD..done').trim().split('\n')).toEqual([
    'Make d',
    expect.any(String),
    expect.any(String),
    'Make a',
  ]);
  expect(repo.git('show', 'done:src/d').trim().split('\n')).toEqual(['a', 'b', 'c', 'shared']);
  expect(repo.git('log', '-1', '--format=%b', 'done')).toMatch(
    /- test -f src\/d\n- test -f src\/a\n[^]*Swarph-Model: m/,
  );
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('goals that each add a line to one file all merge, with no further call', async () => {
  const ids = ['a', 'b', 'c', 'd'];
  const repo = repoWith(ids.map((id) => makes(id, { verify: `grep -qx ${id} src/shared` })));
  const together = barrier(4);
  const { env, calls } = await modelThat(async (id) => (await together(), `echo ${id} >> src/shared`));
  const { code } = await repo.run([...SWARM, '--branch', 'done'], env);
  expect([code, calls.length]).toEqual([0, 8]);
  expect(repo.git('show', 'done:src/shared').trim().split('\n').toSorted()).toEqual([...ids, 'start']);
});

/** Each goal makes its own file, and rewrites the one line of a shared file. A repair touches only that line. */
function rivalsOf(count, repair = (id) => `sed -i -n '2s/$/ ${id}/p' src/shared`) {
  const together = barrier(count);
  return modelThat(async (id, call) => {
    if (isRepair(call)) return repair(id);
    await together();
    return `touch src/${id}; echo ${id} > src/shared`;
  });
}

test('a conflict costs one repair however many goals race, and the rest of the patch is kept', async () => {
  const ids = ['a', 'b', 'c', 'd'];
  const repo = repoWith(ids.map((id) => makes(id)));
  const { code, json } = await repo.run([...SWARM, '--branch', 'done'], (await rivalsOf(4)).env);
  expect([code, json.goals.map(({ merge_repairs }) => merge_repairs).toSorted((a, b) => a - b)]).toEqual([
    0,
    [0, 1, 1, 1],
  ]);
  expect(repo.git('show', 'done:src/shared').trim().split(' ').toSorted()).toEqual(ids);
});

test('conflict markers never merge, even where no check reads the file', async () => {
  const { json } = await repoWith([makes('a'), makes('b')]).run(SWARM, (await rivalsOf(2, () => 'true')).env);
  expect(json.goals.flatMap(({ reason }) => reason ?? [])).toEqual([
    expect.stringContaining('unresolved in src/shared'),
  ]);
});

test('an approval holds only for the patch that was shown', async () => {
  const repo = repoWith(['a', 'b'].map((id) => makes(id, { verify: 'true' })));
  const { env, calls } = await rivalsOf(2);
  const approve = async () => {
    const { json } = await repo.run([...SWARM, '--pause-on-flag', '--approve', 'a,b'], env);
    return json.goals.map(({ state }) => state).toSorted();
  };
  expect(await approve()).toEqual(['held', 'held']);
  expect(await approve()).toEqual(['held', 'merged']);
  expect([await approve(), calls.length]).toEqual([['merged', 'merged'], 6]);
});

test.each([
  ['is repaired', true, 0],
  ['is rejected if the repair fails', false, 1],
])('a pair that fails only together %s', async (_, mends, exitCode) => {
  // The later goal may pass its own check, and still break the earlier one's.
  const fits = 'test "$(cat src/a src/b 2>/dev/null | wc -l)" -le 3';
  const repo = repoWith(['a', 'b'].map((id) => makes(id, { verify: `test -f src/${id} && ${fits}` })));
  const together = barrier(2);
  const { env } = await modelThat(async (id, call) => {
    if (!isRepair(call)) await together();
    return `seq ${mends && isRepair(call) ? 1 : 2} > src/${id}`;
  });
  const { code, json } = await repo.run([...SWARM, '--branch', 'done'], env);
  expect([code, json.goals.map(({ state }) => state).toSorted()]).toEqual([
    exitCode,
    ['merged', mends ? 'merged' : 'rejected'],
  ]);
  expect(repo.git('rev-list', '--count', 'HEAD..done').trim()).toBe(mends ? '2' : '1');
});

test("a goal may not undo an earlier one's work", async () => {
  const { env } = await modelThat((id) => `rm -f src/a; touch src/${id}`);
  const { json } = await repoWith([makes('a'), makes('b', { needs: 'a' })]).run(SWARM, env);
  expect(json.goals[1]).toMatchObject({ state: 'rejected', reason: expect.stringContaining('test -f src/a') });
});

test('a false claim of success blocks only the goals that need it', async () => {
  const repo = repoWith([makes('a'), makes('b', { needs: 'a' }), makes('c')]);
  const { env, calls } = await modelThat((id) => `touch src/${id === 'a' ? 'other' : id}`, 'All tests pass.');
  const { code, json } = await repo.run(SWARM, env);
  expect([code, statesOf(json)]).toEqual([1, { a: 'rejected', b: 'blocked', c: 'merged' }]);
  expect(json.goals[0].findings.map(({ gate }) => gate)).toContain('claims');
  expect(calls.map(taskOf)).not.toContain('b');
});

test('after a kill, the same command pays for nothing twice', async () => {
  const repo = repoWith([makes('a'), makes('b', { needs: 'a' })]);
  let child;
  const { env, calls } = await chatServer((call) => {
    if (isFirstTurn(call)) return runs(`touch src/${taskOf(call)}`);
    if (taskOf(call) === 'b') child?.kill('SIGKILL');
    return { content: 'Done.' };
  });
  await swarph([...SWARM, '--path', repo.path], { cwd: repo.cwd, env, onStart: (started) => (child = started) });
  child = undefined;
  const { code, json } = await repo.run(SWARM, env);
  expect([code, statesOf(json)]).toEqual([0, { a: 'merged', b: 'merged' }]);
  expect(calls.filter(isFirstTurn).map(taskOf)).toEqual(['a', 'b']);
});

test('an outage is no verdict', async () => {
  const { env } = await chatServer(() => failure(401, { message: 'bad key' }));
  const { code, json } = await repoWith([makes('a')]).run(SWARM, env);
  expect([code, statesOf(json), json.bundle]).toEqual([2, { a: 'not-run' }, null]);
});

test('a hybrid plans first, and a cascade takes over on a failure', async () => {
  const { env, calls } = await chatServer((call) => {
    if (call.model === 'planner') return { content: 'ROOT CAUSE: no file. FIX PLAN: make it.' };
    return isFirstTurn(call) ? runs(`touch src/${call.model === 'strong' ? 'a' : 'other'}`) : { content: 'Done.' };
  });
  const repo = repoWith([makes('a')]);
  const { code } = await repo.run(
    [...SWARM, '--diagnose-model', 'planner', '--escalate-model', 'strong', '--branch', 'done'],
    env,
  );
  expect([code, [...new Set(calls.map(({ model }) => model))]]).toEqual([0, ['planner', 'm', 'strong']]);
  expect(calls.at(-1).body.messages[1].content).toMatch(/FIX PLAN[^]*<failed_patch>/);
  expect(repo.git('diff', '--name-only', 'HEAD', 'done').trim()).toBe('src/a');
});

test.each([
  [[makes('a', { needs: 'b' }), makes('b', { needs: 'a' })], [], 'a cycle: a needs b needs a'],
  [[makes('a', { needs: 'z' })], [], '"a" needs "z", and no goal has that id'],
  [[makes('a'), makes('a', { goal: 'Other' })], [], 'two goals have the id of "a"'],
  [[makes('a', { verify: undefined })], [], 'has no `verify`'],
  [[makes('a')], ['--watch'], 'needs --max-usd'],
  [[makes('a')], ['--branch', 'main'], 'exists already'],
  [[makes('a')], ['--branch', 'a..b'], 'not a name that git takes'],
  [[makes('a')], ['--notify'], '--notify has no address'],
])('%j %j is refused before anything is paid', async (goals, flags, message) => {
  const { env, calls } = await modelThat();
  const { code, stderr } = await repoWith(goals).run([...SWARM, ...flags], env);
  expect([code, calls.length, stderr]).toEqual([2, 0, expect.stringContaining(message)]);
});

test('a dry run estimates each open goal', async () => {
  const { env, calls } = await modelThat();
  const { json } = await repoWith([makes('a'), makes('b'), makes('c', { status: 'done' })]).run(
    [...SWARM, '--dry-run'],
    env,
  );
  expect([[...new Set(json.costs.rows.map(({ subject }) => subject))], calls.length]).toEqual([['a', 'b'], 0]);
});

test('a watch takes up a new goal with the files committed beside it, and does one again only if it is undone', async () => {
  const repo = repoWith([makes('a')]);
  const { env, calls } = await modelThat();
  const args = [...SWARM, '--watch', '--max-usd', '1', '--allow-unpriced', '--branch', 'done', '--path', repo.path];
  let child;
  const ended = swarph(args, { cwd: repo.cwd, env, onStart: (started) => (child = started) });
  const untilMerged = (id) =>
    vi.waitFor(() => repo.git('cat-file', '-e', `done:src/${id}`), { timeout: 30_000, interval: 200 });
  await untilMerged('a');
  writeFileSync(join(repo.path, 'check.sh'), 'test -f src/b\n');
  writeFileSync(
    join(repo.path, 'goals.yaml'),
    JSON.stringify({ goals: [makes('a'), makes('b', { needs: 'a', verify: 'sh check.sh' })] }),
  );
  repo.git('add', '.');
  repo.git('commit', '-qm', 'Add a goal');
  await untilMerged('b');
  expect(calls.filter(isFirstTurn).map(taskOf)).toEqual(['a', 'b']);

  repo.git('merge', '-q', 'done');
  repo.git('rm', '-q', 'src/a');
  repo.git('commit', '-qm', 'Undo a goal');
  await vi.waitFor(() => expect(repo.git('log', '--format=%s', 'HEAD..done').trim()).toBe('Make a'), {
    timeout: 30_000,
    interval: 200,
  });
  child.kill('SIGINT');
  const { code, json } = await ended;
  expect([code, statesOf(json)]).toEqual([0, { a: 'merged', b: 'merged' }]);
});

test('a watch follows the branch on which it started', async () => {
  const repo = repoWith([makes('a')]);
  const { env, calls } = await modelThat();
  const args = [...SWARM, '--watch', '--max-usd', '1', '--allow-unpriced', '--branch', 'done', '--path', repo.path];
  let child;
  const ended = swarph(args, { cwd: repo.cwd, env, onStart: (started) => (child = started) });
  const untilMerged = (id) =>
    vi.waitFor(() => repo.git('cat-file', '-e', `done:src/${id}`), { timeout: 30_000, interval: 200 });
  const addGoal = (id) => repo.commit({ 'goals.yaml': JSON.stringify({ goals: [makes('a'), makes(id)] }) });
  await untilMerged('a');
  repo.git('checkout', '-qb', 'next');
  const next = addGoal('b');
  repo.git('checkout', '-qb', 'experiment', 'main');
  addGoal('x');
  repo.git('branch', '-f', 'main', next);
  await untilMerged('b');
  child.kill('SIGINT');
  await ended;
  expect(calls.filter(isFirstTurn).map(taskOf)).toEqual(['a', 'b']);
  expect(repo.git('branch', '--merged', 'done')).not.toContain('experiment');
});

describe('notices', () => {
  async function noticeServer(status = 200) {
    const posts = [];
    const server = createServer((request, response) => {
      void readJson(request).then(
        (body) => (posts.push({ path: request.url, body }), response.writeHead(status).end('ok')),
      );
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return { url: `http://127.0.0.1:${server.address().port}`, posts };
  }

  test('a flagged goal is held and announced while the rest go on, and merges once approved', async () => {
    const id = '<!channel> @everyone';
    const repo = repoWith([makes('a', { id, verify: 'true' }), makes('b')]);
    const model = await modelThat();
    const { url, posts } = await noticeServer();
    const env = {
      ...model.env,
      SWARPH_WEBHOOK_URL: `${url}/hook`,
      SWARPH_SLACK_WEBHOOK_URL: `${url}/slack`,
      SWARPH_DISCORD_WEBHOOK_URL: `${url}/discord`,
      SWARPH_TELEGRAM_API_URL: url,
      SWARPH_TELEGRAM_BOT_TOKEN: '1:token',
      SWARPH_TELEGRAM_CHAT_ID: '7',
    };
    const held = await repo.run([...SWARM, '--pause-on-flag', '--notify'], env);
    expect([held.code, statesOf(held.json)]).toEqual([2, { [id]: 'held', b: 'merged' }]);
    const sentTo = (path) => posts.filter((post) => post.path === path).map(({ body }) => body);
    expect(sentTo('/hook').map(({ outcome }) => outcome)).toEqual(['held', 'not-run']);
    expect(sentTo('/slack')[0]).toMatchObject({ text: expect.stringContaining('&lt;!channel&gt;'), mrkdwn: false });
    expect(sentTo('/discord')[0]).toMatchObject({
      content: expect.stringContaining('\\@everyone'),
      allowed_mentions: { parse: [] },
    });
    const [{ chat_id, text, entities }] = sentTo('/bot1:token/sendMessage');
    expect([chat_id, entities]).toEqual(['7', [{ type: 'pre', offset: 0, length: text.length }]]);

    const paid = model.calls.length;
    const approved = await repo.run([...SWARM, '--pause-on-flag', '--approve', id], env);
    expect([approved.code, model.calls.length]).toEqual([0, paid]);
  });

  test('a notice that fails changes no verdict, and shows no address', async () => {
    const { url, posts } = await noticeServer(500);
    const { code, stderr } = await swarph(['bench', 'run', '--pack', 'support_triage', '--notify'], {
      cwd: folder(),
      env: { SWARPH_WEBHOOK_URL: `${url}/secret` },
    });
    expect([code, posts[0].body]).toEqual([
      0,
      { version: 1, command: 'bench run', outcome: 'passed', summary: expect.stringContaining('support_triage') },
    ]);
    expect(stderr).toContain('The notice did not reach the webhook: the server answered 500.');
    expect(stderr).not.toMatch(/secret|127\.0/);
  });
});

describe('a second command', () => {
  const commitAll = (repo, files) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(repo.path, name), text);
    repo.git('add', '.');
    repo.git('commit', '-qm', 'Edit');
  };

  test('pays for no goal again, merged or rejected, even after another goal was edited', async () => {
    const repo = repoWith([makes('a'), makes('b')]);
    const { env, calls } = await modelThat((id) => `touch src/${id === 'b' ? 'other' : id}`);
    await repo.run(SWARM, env);
    const paid = calls.length;
    const { json } = await repo.run(SWARM, env);
    expect(json.goals[0]).toMatchObject({ state: 'merged', files: ['src/a'], critique: { score: 100 } });
    commitAll(repo, {
      'goals.yaml': JSON.stringify({ goals: [makes('a'), makes('b'), makes('c', { status: 'done' })] }),
    });
    expect([statesOf((await repo.run(SWARM, env)).json), calls.length]).toEqual([{ a: 'merged', b: 'rejected' }, paid]);
    await repo.run([...SWARM, '--no-cache'], env);
    expect(calls.slice(paid).filter(isFirstTurn).map(taskOf)).toEqual(['b']);
  });

  test("keeps to a person's rejection", async () => {
    const repo = repoWith([makes('a')]);
    const { env } = await modelThat();
    await repo.run([...SWARM, '--reject', 'a'], env);
    expect(statesOf((await repo.run(SWARM, env)).json)).toEqual({ a: 'rejected' });
  });

  test.each([
    ['done', { b: 'merged' }, ['b']],
    ['open', { a: 'merged', b: 'merged' }, ['a', 'b']],
  ])('does not trust a merged goal, now %s, whose check fails at HEAD', async (status, states, attempted) => {
    const repo = repoWith([makes('a')]);
    await repo.run([...SWARM, '--branch', 'done'], (await modelThat()).env);
    repo.git('merge', '-q', 'done');
    repo.git('mv', 'src/a', 'src/renamed');
    commitAll(repo, { 'goals.yaml': JSON.stringify({ goals: [makes('a', { status }), makes('b')] }) });
    const { env, calls } = await modelThat();
    const { json } = await repo.run(SWARM, env);
    expect([statesOf(json), calls.filter(isFirstTurn).map(taskOf).toSorted()]).toEqual([states, attempted]);
    expect(json.warnings.join()).toContain('fails at HEAD');
  });
});

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_LIMITS, diagnose, createMeter, implement } from '../packages/agent/src/index.ts';
import { estimateRun, runPack } from '../packages/library/src/index.ts';
import { modelOf } from '../packages/models/test/helpers.ts';
import { type JournalEntry, NoReply, createJournal } from '../packages/runs/src/index.ts';
import { chooseSandbox } from '../packages/workspace/src/index.ts';
import { changedPaths } from '../packages/workspace/test/helpers.ts';
import { type Performance, fakeProgram, recorded } from '../tooling/src/fake-program.ts';
import { callerFor, cleanEnv, expectToMatchSchema, folder, gitRepo, products, swarph } from '../tooling/src/index.ts';
import { shellInstance } from '../tooling/src/instances.ts';

/** A process that has died and has not been reaped still has an entry, which on Linux says so. */
function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc') || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
  } catch {
    return false;
  }
}

describe('a pack', () => {
  const args = ['bench', 'run', '--pack', 'p.json', '--report', 'json', '--concurrency', '1', '--models'];

  test('is answered by a program once, and from the cache after that', async () => {
    const { env, hasRun } = fakeProgram('claude', recorded('claude', 'answer'));
    const run = () => runPack(products(2), { models: 'claude', env: cleanEnv(cwd, env) });
    const cwd = folder();
    expect((await run()).board).toMatchObject([{ label: 'claude', backend: 'claude', ran: 2, total_tokens: 268 }]);
    expect([(await run()).ok, hasRun(2), hasRun(3)]).toEqual([true, true, false]);
  });

  test('has no result after a usage limit, which stops the program and says when it resets', async () => {
    const { env, hasRun } = fakeProgram('claude', recorded('claude', 'quota'));
    const { code, json, stderr } = await swarph([...args, 'sonnet:claude'], {
      cwd: folder({ 'p.json': products(3) }),
      env,
    });
    expect([code, json.board[0].mean_distance, hasRun(2)]).toEqual([2, null, false]);
    expect(stderr).toContain('It resets at 2026-12-26T15:46:40.000Z');
  });

  test('is not started when the program is not on PATH', async () => {
    const env = cleanEnv(folder(), { PATH: folder() });
    await expect(runPack(products(1), { models: 'm:gemini-cli', env })).rejects.toThrow('the program `gemini`');
  });

  test("leaves none of a program's processes behind after Ctrl-C", async () => {
    const { env, log } = fakeProgram('codex', {
      script: 'sleep 600 & echo $! > "$LOG/p"; mv "$LOG/p" "$LOG/pid"; wait',
    });
    let child;
    const running = swarph([...args, 'm:codex'], {
      cwd: folder({ 'p.json': products(1) }),
      env,
      onStart: (it) => (child = it),
    });
    const pid = await vi.waitFor(() => Number(readFileSync(join(log, 'pid'), 'utf8')), {
      timeout: 30_000,
      interval: 100,
    });
    child.kill('SIGINT');
    expect((await running).code).toBe(2);
    await vi.waitFor(() => expect(isAlive(pid)).toBe(false), 10_000);
  });
});

describe('premium requests', () => {
  /** The recording is from a server of our own, for which Copilot reports none. */
  function copilot(premiumRequests: number | undefined, rates = '') {
    const { events, ...rest } = recorded('copilot', 'answer');
    const result = { type: 'result', exitCode: 0, usage: { premiumRequests } };
    const { env } = fakeProgram('copilot', { ...rest, events: [...events.slice(0, -1), result] });
    const cwd = folder({ 'rates.toml': `[copilot]\n${rates}`, 'p.json': products(10) });
    return { providers: join(cwd, 'rates.toml'), env: cleanEnv(cwd, env) };
  }

  test('are estimated from the rates, with no rounding', async () => {
    const models = 'claude-sonnet-4:copilot,gpt-4o:copilot,o4-mini:copilot,o3:copilot';
    const { costs } = await estimateRun(products(1), { ...copilot(0, 'allowance = 30'), models });
    const near = (...values: number[]) => values.map((value) => expect.closeTo(value));
    const requests = costs.rows.map(({ estimate }) => estimate.premium?.requests);
    expect(requests).toEqual([near(1, 1.15), near(1, 1.15), near(5, 5.75), near(20, 23)]);
    expect(costs.premium_requests).toMatchObject({ estimated: near(27, 31.05), estimated_overage_usd: near(0, 0.042) });
    expectToMatchSchema(costs, 'cost-attribution');
  });

  test.each([
    [
      'multipliers = { "x.1" = 0.5 }\nusd_per_request = 2\nallowance = 4',
      '5 to 5.75. Beyond an allowance of 4, they cost $2.00 to $3.50',
    ],
    ['', 'unknown, as a model has no multiplier'],
  ])('show in a dry run with the rates %j', async (rates, words) => {
    const args = [
      'bench',
      'run',
      '--pack',
      'p.json',
      '--models',
      'x.1:copilot',
      '--dry-run',
      '--providers',
      'rates.toml',
    ];
    const { providers, env } = copilot(0, rates);
    expect((await swarph(args, { cwd: dirname(providers), env })).stdout).toContain(`Premium requests: ${words}`);
  });

  test.each([
    ['what the program reports', 'o4-mini', 3, { actual: 6, actual_overage_usd: 0.08 }, 0.24],
    ['the rate, if it reports nothing', 'o4-mini', undefined, { actual: 10, actual_overage_usd: 0.24 }, 0.4],
    ['unknown, with neither', 'other', undefined, { actual: null, actual_overage_usd: null }, null],
    ['not free on a plan that bills tokens', 'o4-mini', 0, { actual: 0 }, null],
  ])('are attributed: %s', async (_, id, reported, totals, usd) => {
    const { costs } = await runPack(products(2), { ...copilot(reported, 'allowance = 4'), models: `${id}:copilot` });
    expect(costs).toMatchObject({ premium_requests: totals, actual_usd: usd });
    expectToMatchSchema(costs, 'cost-attribution');
  });

  test.each(['o3:copilot', 'opus:claude', 'codex', 'gemini-cli'])(
    '%s cannot be capped, and is not started',
    async (models) => {
      const program = fakeProgram(models.replace(/.*:|-cli/g, ''), recorded('copilot', 'answer'));
      const options = { models, maxUsd: 2, env: cleanEnv(folder(), program.env) };
      await expect(runPack(products(1), options)).rejects.toThrow('known only once it has run');
    },
  );

  test.each([20, 0])('count towards a budget when the program reports %i', async (reported) => {
    const { costs, errors } = await runPack(products(4), {
      ...copilot(reported, 'billing = "premium-requests"'),
      models: 'o3:copilot',
      maxUsd: 2,
    });
    expect([costs.rows[0]!.actual.replies, errors[0]]).toEqual([2, expect.stringContaining('Stopped by the budget')]);
  });
});

test('in swe run one program diagnoses and another implements, each in its own mode', async () => {
  const claude = fakeProgram('claude', { ...recorded('claude', 'edit'), script: 'rm lib.sh' });
  const codex = fakeProgram('codex', {
    ...recorded('codex', 'edit'),
    script: 'sed -i.bak s/NEW=0/NEW=1/ lib.sh; rm lib.sh.bak',
  });
  const args = ['swe', 'run', '--instances', 'instances.jsonl', '--sandbox', 'none', '--tests', 'visible', '--json'];
  const { code, json } = await swarph([...args, '--diagnose-model', 'claude', '--model', 'codex'], {
    cwd: shellInstance().cwd,
    env: { PATH: `${claude.env.PATH.split(':')[0]}:${codex.env.PATH}` },
  });
  expect([code, json.resolved_ids]).toEqual([0, ['shop-1']]);
  expect(codex.seen('stdin')).toContain('<diagnosis>\ndone');
});

describe('in a checkout', () => {
  const FILES = { 'a.txt': 'old\n', 'gone.txt': '', 'run.sh': '', 'dir/x': '', '.gitignore': '*.log\n', '.env': 'K=1' };
  const edits = recorded('claude', 'edit');

  async function site(performance: Performance, { earlier = [] as JournalEntry[], limits = {} } = {}) {
    const program = fakeProgram('claude', performance);
    const { path, base } = gitRepo(FILES);
    const sandbox = await chooseSandbox({ name: 'none', home: folder(), env: process.env });
    const workspace = await sandbox.open({ repo: path, commit: base });
    onTestFinished(() => workspace.close());
    const model = await modelOf('m:claude', program.env);
    const entries: JournalEntry[] = [];
    const worker = {
      model,
      settings: {},
      ...callerFor(model),
      journal: createJournal(earlier, (entry) => void entries.push(JSON.parse(JSON.stringify(entry)))),
      limits: { ...DEFAULT_LIMITS, ...limits },
      meter: createMeter(),
    };
    const sh = async (script: string) => (await workspace.exec(script, { timeoutMs: 30_000 })).output;
    return { ...program, worker, workspace, entries, sh, bench: { workspace, prelude: '', commandTimeoutMs: 30_000 } };
  }
  const task = { problem: 'THE-TASK', verify: async () => null };

  test('every kind of edit comes back, and a resumed run makes them again without the program', async () => {
    const script = `cp -p a.txt "$LOG/a"; echo new > a.txt; touch -r "$LOG/a" a.txt; rm gone.txt; chmod +x run.sh
      rm -r dir; printf '\\0\\377' > dir; ln -s /nowhere link; echo x > "-é 'q'.log"; mkdir -p .git/hooks; echo x > .git/hooks/h`;
    const first = await site({ ...edits, script });
    const afterChange = vi.fn(async () => ({ hasEdits: true }));
    await implement(first.worker, first.bench, { ...task, afterChange });
    const resumed = await site({}, { earlier: first.entries });
    await implement(resumed.worker, resumed.bench, { ...task, afterChange });

    for (const { sh, workspace, worker } of [first, resumed]) {
      const paths = ["-é 'q'.log", 'a.txt', 'dir', 'dir/x', 'gone.txt', 'link', 'run.sh'];
      expect(await changedPaths(workspace, { includeIgnored: true })).toEqual(expect.arrayContaining(paths));
      const state = await sh('cat a.txt .git/hooks/h; readlink link; base64 < dir; test -x run.sh && cat .env');
      expect(state).toBe('new\nx\n/nowhere\nAP8=\nK=1');
      expect(worker.meter).toMatchObject({ turns: 2, toolCalls: 1 });
    }
    expect([resumed.hasRun(), afterChange.mock.calls.length]).toEqual([false, 2]);
    expect(first.seen('files')).toBe('./.gitignore\n./a.txt\n./dir/x\n./gone.txt\n./run.sh\n');
  });

  test('a repair is a new run on the edited files, told the task, what was undone and what failed', async () => {
    const { worker, bench, seen, sh } = await site({ ...edits, script: 'echo $RUN >> a.txt' });
    const verify = async (diff: string) =>
      diff.includes('+2') ? null : { class: 'test' as const, summary: 'WHAT-FAILED', output: '' };
    const afterChange = async () => ({ hasEdits: true, notice: 'WHAT-WAS-UNDONE' });
    expect(await implement(worker, bench, { ...task, verify, afterChange })).toMatchObject({
      repairs: 1,
      failure: null,
    });
    expect(seen('stdin', 2)).toMatch(/THE-TASK.*WHAT-WAS-UNDONE.*WHAT-FAILED/s);
    expect(seen('args', 2)).toContain(`--max-turns=${DEFAULT_LIMITS.steps - 2}\n`);
    expect(await sh('cat a.txt')).toBe('old\n1\n2\n');
  });

  test('a diagnosis changes nothing, whatever the program does', async () => {
    const { worker, bench, seen, sh } = await site({ ...edits, script: 'echo new > a.txt' });
    expect([await diagnose(worker, bench, task), await sh('cat a.txt')]).toEqual(['done', 'old\n']);
    expect(seen('args')).toContain('--tools=Read,Grep,Glob\n');
  });

  test('a program that runs out of time keeps its edits, and loses its processes', async () => {
    const script = 'echo new > a.txt; sleep 600 & echo $! > "$LOG/pid"; wait';
    const { worker, bench, log } = await site(
      { events: edits.events.slice(0, -1), script },
      { limits: { minutes: 0.05 } },
    );
    expect(await implement(worker, bench, task)).toMatchObject({
      ending: 'time-limit',
      diff: expect.stringContaining('+new'),
    });
    expect(worker.meter.usd).toBeNull();
    await vi.waitFor(() => expect(isAlive(Number(readFileSync(join(log, 'pid'), 'utf8')))).toBe(false), 10_000);
  });

  test('a crash is no attempt: its edits are dropped, and it is not paid for twice', async () => {
    const { worker, bench, sh, hasRun } = await site({
      events: edits.events.slice(0, -1),
      script: 'echo new > a.txt',
      exitCode: 3,
    });
    await expect(implement(worker, bench, task)).rejects.toThrow(NoReply);
    expect([await sh('cat a.txt'), hasRun(2)]).toEqual(['old\n', false]);
  });
});

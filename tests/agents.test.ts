import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadBackends } from '../packages/models/src/index.ts';
import { compareResults, solveInstances } from '../packages/swe/src/index.ts';
import { cleanEnv, folder } from '../tooling/src/index.ts';
import { shellInstance } from '../tooling/src/instances.ts';
import { lacking } from '../tooling/src/sandboxes.ts';

/** An agent that is a shell script. Its arguments are the file to report in, and the folder of the instances. */
function scene(script, { sandbox = 'none', table = '' } = {}) {
  const { cwd } = shellInstance();
  const agent = join(folder({ agent: `#!/bin/bash\n${script}\n` }), 'agent');
  chmodSync(agent, 0o755);
  const toml = `[bot]\ncommand = ["${agent}", "{{report}}", "${cwd}"]\npass_env = ["BOT_KEY"]\n${table}`;
  const options = {
    instances: join(cwd, 'instances.jsonl'),
    providers: join(folder({ 'providers.toml': toml }), 'providers.toml'),
    configurations: [{ model: 'bot' }],
    sandbox,
    maxSteps: 3,
    out: join(cwd, 'out'),
    env: cleanEnv(cwd, { BOT_KEY: 'a-key-that-only-the-agent-has', OTHER_KEY: 'not-for-the-agent' }),
  };
  async function solve() {
    const { report, costs } = await solveInstances(options);
    const [attempt] = report.attempts;
    const trajectory = attempt.trajectories.map((path) => readFileSync(join(options.out, path), 'utf8')).join('');
    return { attempt, costs, trajectory };
  }
  return { options, solve };
}

test('an agent gets the statement, runs the tests in the sandbox, sees nothing hidden, and is compared', async ({
  skip,
}) => {
  const need = lacking('bubblewrap');
  if (need) skip(need);
  const script = `
    grep -q 'total ignores' && echo 'NEW=1 OLD=1' > lib.sh
    swarph-exec 'bash run.sh; echo "key in the sandbox: [$BOT_KEY]"; echo made > made.txt'
    swarph-exec "swarph-tool run_tests '{}'"
    echo "own keys: [$BOT_KEY] [$OTHER_KEY]; commits: $(git log --all --oneline | wc -l)"
    cat "$2/instances.jsonl"; ls -A "$2/shop" "$2/.home" test
    echo '{"stats": {"usd": 0.25}, "turns": 3}' > "$1"`;
  const { solve, options } = scene(script, { sandbox: 'bubblewrap', table: 'report.cost_usd = "stats.usd"' });
  const { attempt, trajectory } = await solve();

  expect(attempt).toMatchObject({ outcome: 'resolved', cost_usd: 0.25, turns: 3, tool_calls: 2, ending: 'step-limit' });
  expect(attempt.patch).toContain('+made');
  for (const seen of ['ok - old', 'in the sandbox: []', '1 passed, 0 failed', 'own keys: [[hidden]] []; commits: 1'])
    expect(trajectory).toContain(seen);
  expect(trajectory).not.toMatch(/new\.sh|test_patch|journals/);

  const again = await solve();
  expect([again.attempt, again.costs.actual_usd]).toEqual([attempt, 0]);
  const other = join(folder({ 'other.json': { 'shop-1': { resolved: false, cost: 1 } } }), 'other.json');
  const { results } = await compareResults([options.out, other], { env: options.env });
  expect(results[0]).toMatchObject({ label: 'bot', resolved: 1, usd_per_resolve: 0.25 });
});

test.each([
  [
    'fails',
    'echo "Error: no quota" >&2; exit 3',
    { outcome: 'error', error: expect.stringMatching(/exit code 3.*no quota/), cost_usd: null },
  ],
  [
    'fails after spending money',
    `echo '{"cost_usd": 2}' > "$1"; exit 1`,
    { outcome: 'error', cost_usd: 2, cost_by_stage: { implement: 2 } },
  ],
  [
    'reports no cost',
    `echo 'NEW=1 OLD=1' > lib.sh; echo '{"turns": 3}' > "$1"`,
    { outcome: 'resolved', cost_usd: null },
  ],
])('an agent that %s', async (_, script, expected) => {
  expect((await scene(script).solve()).attempt).toMatchObject(expected);
});

test.each([
  ['command = "mini --yolo"', /command must be a list/],
  ['command = ["./agent"]', /absolute path/],
  ['command = ["a", "{{prompt}}"]', /no placeholder "prompt"/],
  ['command = ["a"]\nenv = { MY_API_KEY = "k" }', /pass_env = \["MY_API_KEY"\]/],
  ['command = ["a"]\nbase_url = "http://127.0.0.1"', /unknown key "base_url"/],
])('a table with %j is refused', async (table, message) => {
  const providersFile = join(folder({ 'p.toml': `[bot]\n${table}\n` }), 'p.toml');
  await expect(loadBackends({ env: {}, providersFile })).rejects.toThrow(message);
});

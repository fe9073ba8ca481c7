import { chmodSync, cpSync, existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readYaml, runAction } from '../tooling/src/action-runner.ts';
import { readSarif } from '../tooling/src/ci-readers.ts';
import { ROOT, byName, chatServer, folder, jsonLines, products, repliesTo, swarph } from '../tooling/src/index.ts';
import { leakingPack, packBranch } from '../tooling/src/pack-branch.ts';

/** A branch off a registry whose one pack would be rejected, were it checked. */
function pullRequest(changes, from = 'owner/packs') {
  const branch = packBranch({ 'packs/old.json': leakingPack('old') });
  branch.commit(changes);
  const base = { sha: branch.git('rev-parse', 'main'), repo: { full_name: 'owner/packs' } };
  const event = { pull_request: { base, head: { repo: { full_name: from } } } };
  return { ...branch, job: { workspace: branch.root, event } };
}

const pack = products(20);
const recorded = {
  'packs/products.json': pack,
  'packs/replies/products.jsonl': jsonLines(repliesTo(pack, 'good', 'bad')),
};
const LIVE = { 'reference-models': 'good,bad' };

test('a leak is rejected, with an annotation, a summary and SARIF', async () => {
  const { job, root } = pullRequest({ 'packs/new.json': leakingPack('new') });
  const inSubfolder = { ...job, workspace: dirname(root), inputs: { path: basename(root) } };
  const { code, outputs, commands, summary } = await runAction(inSubfolder);
  expect([code, outputs.outcome, outputs['review-outcome']]).toEqual([1, 'rejected', 'skipped']);
  expect(commands).toMatchObject([{ name: 'error', file: 'packs/new.json', line: '8', title: 'leak/stated-answer' }]);
  expect(summary).toContain('1 pack rejected');
  expect(summary).toContain('https://git.example/owner/repo/blob/v1/docs/reference/rules.md#leakstated-answer');
  expect(readSarif(readFileSync(outputs['sarif-file'], 'utf8')).results).toHaveLength(1);
});

test('a change to no pack is skipped, and a push validates every pack', async () => {
  const { job } = pullRequest({ 'README.md': 'Packs' });
  expect(await runAction(job)).toMatchObject({ code: 0, outputs: { outcome: 'skipped' } });
  expect(await runAction({ ...job, event: {} })).toMatchObject({ code: 1, outputs: { outcome: 'rejected' } });
});

test("a merge commit is compared with its own first parent, and not with the event's older base", async () => {
  const { job, git, commit } = pullRequest({ 'README.md': 'Packs' });
  job.event.pull_request.head.sha = git('rev-parse', 'HEAD');
  git('checkout', '--detach', 'main');
  commit({ 'packs/later.json': leakingPack('later') });
  git('merge', '--no-ff', '-m', 'Merge', 'change');
  expect(await runAction(job)).toMatchObject({ code: 0, outputs: { outcome: 'skipped' } });
});

test('a fork gets the offline gates and recorded replies, and is told what was skipped', async () => {
  const { env, calls } = await chatServer(byName);
  const { job } = pullRequest({ ...recorded, 'packs/bare.json': products(3, { theme: 'bare' }) }, 'fork/packs');
  const { code, outputs, summary } = await runAction({ ...job, env, inputs: { ...LIVE, strict: 'true' } });
  expect([code, outputs.outcome, calls.length]).toEqual([0, 'passed', 0]);
  expect(summary).toContain('No model was called, as the pull request is from a fork');
  expect(summary).toContain('| packs/products.json | passed | 20 | pass | pass | pass | skipped |');
  expect(summary).toContain('**discrimination**: skipped');
});

test('a branch of the same repository calls the models, once for all the formats', async () => {
  const { env, calls } = await chatServer(byName);
  const { outputs } = await runAction({ ...pullRequest({ 'packs/products.json': pack }).job, env, inputs: LIVE });
  expect([outputs.outcome, calls.length]).toEqual(['passed', 40]);
});

test.each([
  ['a pack that is not JSON', { 'packs/##[group]\n::warning::.json': '{' }, {}, 'not valid JSON'],
  ['a base that is not in the clone', {}, { base: '$(exit 1)' }, '$(exit 1)'],
  ['a mistyped input', {}, { strict: 'yes' }, '"strict"'],
  ['an agent program', {}, { 'review-model': 'sonnet:claude' }, 'agent program'],
])('%s is "did not run"', async (_, changes, inputs, cause) => {
  const { code, outputs, commands, summary } = await runAction({ ...pullRequest(changes).job, inputs });
  expect([code, outputs.outcome]).toEqual([2, 'not-run']);
  expect(commands).toMatchObject([
    { name: 'error', title: expect.stringContaining('Did not run'), message: expect.stringContaining(cause) },
  ]);
  expect(summary).toContain('did not run');
});

/** A pull request that leaves a mark if any of its programs runs, or that its settings would send to `server`. */
function withTraps(server) {
  const mark = join(folder(), 'mark');
  const script = `#!/bin/sh\ntouch ${mark}\n`;
  const branch = pullRequest({
    'packs/products.json': pack,
    '.env': Object.entries(server)
      .map((pair) => pair.join('='))
      .join('\n'),
    '.npmrc': 'node-options=--require=./missing.cjs\nignore-scripts=false\n',
    'package.json': { scripts: { prepare: './bin/git', build: './bin/git', test: './bin/git' } },
    '.gitattributes': '* filter=trap diff=trap',
    'bin/git': script,
  });
  const trap = join(branch.root, 'bin/git');
  chmodSync(trap, 0o755);
  for (const key of ['filter.trap.clean', 'diff.trap.textconv', 'diff.external', 'core.fsmonitor'])
    branch.git('config', key, trap);
  return { job: { ...branch.job, env: { PATH: `bin:${join(branch.root, 'bin')}:${process.env.PATH}` } }, mark };
}

describe('the checkout is only data', () => {
  test('its programs do not run, and its .env is not read', async () => {
    const { env, calls } = await chatServer(byName);
    const { job, mark } = withTraps(env);
    const { outputs, summary } = await runAction({ ...job, inputs: { ...LIVE, review: 'true' } });
    expect(outputs['review-decision']).toBe('unverified');
    expect([outputs.outcome, calls.length, existsSync(mark)]).toEqual(['not-run', 0, false]);
    expect(summary).toContain('needs OPENAI_API_KEY');
  });

  test('its providers file is refused', async () => {
    const { job } = pullRequest({ 'providers.toml': '' });
    const { code, summary } = await runAction({ ...job, env: { SWARPH_BENCH_PROVIDERS: 'providers.toml' } });
    expect([code, summary]).toEqual([2, expect.stringContaining('SWARPH_BENCH_PROVIDERS is in the checkout')]);
  });

  test.each(['packs/link.json', 'packs/replies/old.jsonl'])(
    'a link at %s shows nothing of its target',
    async (link) => {
      const { job, root } = pullRequest({ ...recorded, '.env': 'hunter2' });
      symlinkSync(
        link.endsWith('.json') ? '../.env' : join(folder({ 'a.jsonl': 'hunter2' }), 'a.jsonl'),
        join(root, link),
      );
      const { code, log, summary } = await runAction(job);
      expect([code, summary]).toEqual([2, expect.stringContaining(link)]);
      expect(log + summary).not.toContain('hunter2');
    },
  );

  test('its own copy of the action is refused, and a clone of the action is not', async () => {
    const { job, root, git } = pullRequest(recorded);
    const actionPath = join(root, 'tools');
    for (const name of ['action', 'action.yml']) cpSync(join(ROOT, name), join(actionPath, name), { recursive: true });
    expect(await runAction({ ...job, actionPath })).toMatchObject({
      code: 2,
      summary: expect.stringContaining('own copy'),
    });
    git('init', 'tools');
    expect((await runAction({ ...job, actionPath })).outputs.outcome).toBe('passed');
  });
});

describe('a run of models', () => {
  /** The base holds a baseline in which `model` is right on every task. */
  async function withBaseline(script) {
    const good = await chatServer((call) => byName({ ...call, model: 'good' }));
    const cwd = folder({ 'p.json': pack });
    const { stdout } = await swarph(['bench', 'run', '--pack', 'p.json', '--models', 'model', '--json'], {
      cwd,
      env: good.env,
    });
    const branch = packBranch({ 'packs/products.json': pack, 'baseline.json': stdout });
    branch.commit({ 'baseline.json': 'The change may not move its own bar.' });
    const { url, calls } = await chatServer(script);
    const env = { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'key-of-the-test' };
    const inputs = {
      packs: '',
      base: 'main',
      models: 'model',
      'run-pack': 'packs/products.json',
      baseline: 'baseline.json',
    };
    return { job: { workspace: branch.root, env, inputs }, calls };
  }

  test.each([
    ['good', 0, 'passed'],
    ['bad', 1, 'rejected'],
  ])("is compared with the base's baseline (%s)", async (model, exitCode, outcome) => {
    const { job } = await withBaseline((call) => byName({ ...call, model }));
    const { code, outputs, summary } = await runAction(job);
    expect([code, outputs['run-outcome'], existsSync(outputs['run-file'])]).toEqual([exitCode, outcome, true]);
    expect(summary).toContain(`products against the baseline: ${outcome}`);
  });

  test("of an application is asked where the base's providers file says", async () => {
    const { url, calls } = await chatServer(byName);
    const table = (address) => `[bot]
api = "http"
base_url = "${address}/chat/completions"
auth.env = "BOT_TOKEN"
body = { model = "{{model}}", messages = "{{messages}}" }
reply = "choices.0.message.content"
`;
    const branch = packBranch({ 'packs/products.json': pack, 'providers.toml': table(url) });
    const other = await chatServer(byName);
    branch.commit({ 'providers.toml': table(other.url) });
    const inputs = { packs: '', base: 'main', models: 'good:bot', 'run-pack': 'packs/products.json' };
    const job = { workspace: branch.root, env: { BOT_TOKEN: 'key-of-the-test' } };
    const { outputs } = await runAction({ ...job, inputs: { ...inputs, providers: 'providers.toml' } });
    expect([outputs.outcome, calls.length]).toEqual(['passed', 20]);
    const inside = await runAction({ ...job, inputs: { ...inputs, providers: join(branch.root, 'providers.toml') } });
    expect([inside.outputs.outcome, other.calls.length]).toEqual(['not-run', 0]);
  });

  test('has its unsure replies decided by the judge, and gets no verdict without one', async () => {
    const tasks = ['rain', 'snow', 'hail'].map((id, index) => ({
      id,
      type: 'text',
      prompt: `Why is there ${id}?`,
      expected: index === 0 ? 'It is water from the air that makes it fall.' : `Cold ${id}`,
    }));
    const { url } = await chatServer(({ model, prompt }) => {
      if (model === 'model') return { content: prompt.includes('rain') ? 'Water condenses.' : 'Spirits' };
      const [key, candidate] = ['Reference', 'Candidate'].map((title) => prompt.match(`${title} answer: (.*)`)[1]);
      return { content: key === candidate ? 'correct' : 'incorrect' };
    });
    const { root: workspace } = packBranch({ 'packs/weather.json': { theme: 'weather', system: 'Explain.', tasks } });
    const job = { workspace, env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'key-of-the-test' } };
    const inputs = { packs: '', models: 'model', 'run-pack': 'packs/weather.json' };
    expect((await runAction({ ...job, inputs })).outputs.outcome).toBe('not-run');
    expect((await runAction({ ...job, inputs: { ...inputs, judge: 'judge' } })).outputs.outcome).toBe('passed');
  });

  test('is held to the budget', async () => {
    const { job, calls } = await withBaseline(byName);
    const { outputs } = await runAction({ ...job, inputs: { ...job.inputs, 'max-usd': '0' } });
    expect([outputs.outcome, calls.length]).toEqual(['not-run', 0]);
  });
});

describe('the review', () => {
  const stub = { 'src/##[group].js': 'export function total() {\n  throw new Error("not implemented");\n}\n' };
  const inputs = { packs: '', review: 'true', 'review-model': 'gpt-5-mini' };

  test('of a fork annotates what the static gates find, and gives no verdict', async () => {
    const { code, outputs, commands, summary } = await runAction({ ...pullRequest(stub, 'fork/packs').job, inputs });
    expect([code, outputs.outcome, outputs['packs-outcome']]).toEqual([2, 'not-run', 'skipped']);
    expect(commands).toMatchObject([
      { name: 'error', title: 'The change is unverified' },
      { name: 'warning', file: 'src/##[group].js', line: '2', title: 'scaffold/stub' },
    ]);
    expect(summary).toContain("swarph review: unverified\n\nThe model's reading was skipped");
    expect(readSarif(readFileSync(outputs['review-sarif-file'], 'utf8')).results).toHaveLength(1);
  });

  test.each([
    ['{"decision": "reject", "findings": [{"message": "It is a stub."}]}', 1, 'rejected', 'reject'],
    ['Looks fine to me.', 2, 'not-run', ''],
  ])('with a model that says %s', async (reply, ...wanted) => {
    const { env, calls } = await chatServer(() => ({ content: reply }));
    const { code, outputs, summary } = await runAction({ ...pullRequest(stub).job, inputs, env });
    expect([code, outputs.outcome, outputs['review-decision']], summary).toEqual(wanted);
    expect(calls[0].body.tools).toBeUndefined();
  });
});

// It installs swarph's dependencies, which takes a registry and half a minute. Set CI to run it.
test.skipIf(!process.env.CI)('the action builds swarph from its own files', { timeout: 300_000 }, async () => {
  const { job, mark } = withTraps({});
  const { code, log, outputs } = await runAction({ ...job, env: { ...process.env, ...job.env }, builds: true });
  expect([code, outputs.outcome, existsSync(mark)], log).toEqual([0, 'passed', false]);
});

test('the workflows name the inputs that the action has', () => {
  const { inputs } = readYaml('action.yml');
  const steps = readdirSync(join(ROOT, '.github/workflows'))
    .flatMap((name) => Object.values(readYaml(`.github/workflows/${name}`).jobs))
    .flatMap((job) => job.steps);
  const [use] = steps.filter(({ uses }) => uses?.startsWith('./'));
  expect(Object.keys(inputs)).toEqual(expect.arrayContaining(Object.keys(use.with)));
  expect(steps.find((step) => `./${step.with?.path}` === use.uses).with.ref).toContain('github.base_ref');
});

import { chmodSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradePredictions, validateInstances } from '../packages/swe/src/index.ts';
import { ROOT, expectToMatchSchema, folder, jsonLines, swarph } from '../tooling/src/index.ts';
import { shellInstance, shopInstance } from '../tooling/src/instances.ts';

const OWN = ['--instances', 'instances.jsonl', '--sandbox', 'none'];
const readJson = (...parts) => JSON.parse(readFileSync(join(...parts), 'utf8'));
const predict = (instance_id, model_patch, model_name_or_path = 'm') => ({
  instance_id,
  model_name_or_path,
  model_patch,
});

/** Files of rows and predictions, and the options that grade them in this process. */
function filesOf(rows, predictions = []) {
  const cwd = folder({ 'instances.jsonl': jsonLines(rows), 'predictions.jsonl': jsonLines(predictions) });
  const options = { sandbox: 'none', env: { PATH: process.env.PATH, SWARPH_HOME: join(cwd, 'home') } };
  return { cwd, options, instances: join(cwd, 'instances.jsonl'), predictions: join(cwd, 'predictions.jsonl') };
}

test('gold resolves, and its saved log gives the same report', async () => {
  const { cwd, instance } = shopInstance();
  expectToMatchSchema(instance, 'instance');
  const graded = await swarph(['swe', 'grade', ...OWN, '--predictions', 'gold', '--out', 'out', '--json'], { cwd });
  expect([graded.code, graded.json.resolved_ids, graded.json.suspect_ids]).toEqual([0, ['shop-1'], []]);
  expect(readJson(cwd, 'out/gold.swarph.json')).toEqual(graded.json);

  const logs = join(cwd, 'out/logs/run_evaluation/swarph/gold/shop-1');
  const again = await swarph(['swe', 'grade', ...OWN, '--log', join(logs, 'test_output.txt'), '--json'], { cwd });
  expect([again.code, again.json]).toEqual([0, readJson(logs, 'report.json')]);
  expect(again.json['shop-1'].tests_status.FAIL_TO_PASS.success).toEqual(['counts_items']);
});

test('each outcome is counted apart, an error exits 2, and names stay text', async () => {
  const { instance, patchOf } = shellInstance();
  const model = '../../\u001b[31m';
  const patches = {
    a: patchOf({ 'lib.sh': 'NEW=1 OLD=1\n', 'conftest.py': '' }),
    b: patchOf({ x: '\n' }),
    c: null,
    d: 'words',
  };
  const { cwd } = filesOf(
    ['a', 'b', 'c', 'd', 'e'].map((instance_id) => ({ ...instance, instance_id })),
    Object.entries(patches).map(([id, patch]) => predict(id, patch, model)),
  );
  const { code, stdout, stderr } = await swarph(
    ['swe', 'grade', ...OWN, '--predictions', 'predictions.jsonl', '--out', 'out'],
    { cwd },
  );
  expect(code).toBe(2);
  expect(stdout).toContain('1 of 4 predictions resolved (1 suspect), 1 unresolved, 1 empty, 1 with no verdict.');
  expect(stdout).toMatch(/conftest\.py.*\n.*It still resolves/);
  expect(stderr).toMatch(/error: d: the patch does not apply/);
  // A patch that does not apply, or that is missing, is its author's failure, and must not raise the rate.
  const { json } = await swarph(['swe', 'compare', 'out', 'out', '--json'], { cwd });
  expect(json.results[0]).toMatchObject({ resolved: 1, instances: 5, unsure: 0 });
  expect(readJson(cwd, 'out/_.__..____31m.swarph.json')).toMatchObject({
    total_instances: 5,
    completed_ids: ['a', 'b'],
    resolved_ids: ['a'],
    suspect_ids: ['a'],
    unresolved_ids: ['b'],
    empty_patch_ids: ['c'],
    error_ids: ['d'],
    incomplete_ids: ['e'],
    schema_version: 2,
  });
});

test('no prediction is dropped unasked, or written over', async () => {
  const { instance } = shellInstance();
  const all = [predict('shop-1', '', 'one'), predict('shop-1', '', 'two'), predict('other', '', 'two')];
  const { cwd, instances, predictions, options } = filesOf([instance], all);
  const grade = (more) => gradePredictions(instances, predictions, { ...options, ...more });
  await expect(grade({})).rejects.toThrow(/no instance "other"/);
  await expect(grade({ ids: ['shop-1'] })).rejects.toThrow(/2 predictions for "shop-1". Choose one of "one", "two"/);
  expect((await grade({ model: 'one', out: cwd })).summary.empty_patch_ids).toEqual(['shop-1']);
  expect(readFileSync(predictions, 'utf8')).toBe(jsonLines(all));
});

test('an interrupted grading keeps its verdicts, and carries on', async () => {
  const { instance } = shellInstance();
  const { instances, options } = filesOf([instance, { ...instance, instance_id: 'shop-2' }]);
  const stop = new AbortController();
  const first = await gradePredictions(instances, 'gold', {
    ...options,
    concurrency: 1,
    signal: stop.signal,
    onGraded: () => stop.abort(),
  });
  expect(first.summary).toMatchObject({ ok: false, resolved_ids: ['shop-1'], errors: ['shop-2: interrupted'] });
  const { grades } = await gradePredictions(instances, 'gold', options);
  expect(grades).toMatchObject([{ cached: true }, { outcome: 'resolved', cached: false }]);
});

test('the official harness gets no secret, and only its reports count', async () => {
  const eval_script = ": '>>>>> Start Test Output'\nrun\n: '>>>>> End Test Output'\n";
  const { instance } = shellInstance({ eval_script });
  const { cwd, instances, options } = filesOf([instance, { ...instance, instance_id: 'shop-2' }]);
  const python = join(cwd, 'python3');
  const env = { ...options.env, PATH: `${cwd}:${process.env.PATH}`, OPENAI_API_KEY: 'secret' };
  const grade = (script) => {
    writeFileSync(python, `#!/bin/sh\n${script}`);
    chmodSync(python, 0o755);
    return gradePredictions(instances, 'gold', { official: true, env });
  };
  await expect(grade('echo "No module named swebench" >&2; exit 1')).rejects.toThrow(
    /No module named swebench\nIt needs/,
  );

  const { summary } = await grade(`[ -z "$OPENAI_API_KEY" ] && grep -q eval_script instances.json || exit 1
    logs=logs/run_evaluation/$(basename "$PWD")/swarph/shop-1
    mkdir -p $logs $logs/../shop-2 && echo '{"shop-1": {"resolved": true}}' > $logs/report.json
    echo '>>>>> Patch Apply Failed:' > $logs/../shop-2/run_instance.log`);
  expect(summary.errors).toEqual([expect.stringMatching(/^shop-2: the patch does not apply\. See /)]);
  expect(summary).toMatchObject({ resolved_ids: ['shop-1'], unresolved_ids: [], error_ids: ['shop-2'] });
});

test('validate lists every faulty row, and runs nothing unless asked', async () => {
  const { instance } = shellInstance();
  const leaking = { ...instance, instance_id: 'leak', problem_statement: 'Write NEW=1 OLD=1.' };
  const { cwd } = filesOf([
    leaking,
    { ...instance, base_commit: 'main' },
    { ...instance, instance_id: 'x', patch: 'words' },
  ]);
  const { code, json } = await swarph(['swe', 'validate', '--instances', 'instances.jsonl', '--json'], { cwd });
  expect([code, json.ok, json.gates.execution]).toEqual([1, false, 'skipped']);
  expect(json.findings.map(({ instance_id, rule, where }) => [instance_id, rule, where])).toEqual([
    ['leak', 'leak/fix-in-issue', 'instances.jsonl:1'],
    ['shop-1', 'schema/invalid-row', 'instances.jsonl:2'],
    ['x', 'schema/not-a-diff', 'instances.jsonl:3'],
  ]);
  expect(existsSync(join(cwd, '.home/swarph/workspaces'))).toBe(false);
});

test.each([
  ['passed', [], () => ({})],
  ['rejected', ['gold-fails'], () => ({ FAIL_TO_PASS: ['misspelt'] })],
  ['rejected', ['gold-fails'], ({ patch }) => ({ test_patch: patch.replaceAll('lib.sh', 'gone.sh') })],
  ['rejected', ['passes-unpatched'], () => ({ FAIL_TO_PASS: ['old'], PASS_TO_PASS: [] })],
  ['passed', ['misfiled-test'], () => ({ FAIL_TO_PASS: ['new', 'old'], PASS_TO_PASS: [] })],
  ['rejected', ['flaky'], () => ({ test_command: `bash run.sh; mkdir ${folder()}/once || echo not ok - old` })],
  ['not-run', ['not-run'], () => ({ test_command: 'no-such-runner' })],
])('validate --execute: %s with %j', async (outcome, rules, change) => {
  const { instance } = shellInstance();
  const { instances, options } = filesOf([{ ...instance, ...change(instance) }]);
  const repeats = rules.includes('flaky') ? 2 : 1;
  const validation = await validateInstances(instances, { ...options, execute: true, repeats });
  expect(validation.findings.map(({ rule }) => rule)).toEqual(rules.map((rule) => `execution/${rule}`));
  expect(validation.outcome).toBe(outcome);
});

test('the manual has an entry for each rule of validate, and no other', () => {
  const source = join(ROOT, 'packages/swe/src/validate');
  const code = readdirSync(source).map((file) => readFileSync(join(source, file), 'utf8'));
  const rules = code.join().match(/(?<=')(schema|leak|execution)\/[a-z-]+(?=')/g);
  const manual = readFileSync(join(ROOT, 'docs/reference/instances.md'), 'utf8');
  const entries = manual.match(/(?<=^\| `)(schema|leak|execution)\/[a-z-]+/gm);
  expect(new Set(entries)).toEqual(new Set(rules));
});

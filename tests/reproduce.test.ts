import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { regradeText } from '../packages/report/src/index.ts';
import { regradePublished } from '../packages/swe/src/index.ts';
import { chatServer, cleanEnv, expectToMatchSchema, folder, swarph } from '../tooling/src/index.ts';
import { shellInstance } from '../tooling/src/instances.ts';

const ON_SHOP = ['swe', 'reproduce', '--instances', 'instances.jsonl', '--ids', 'shop-1', '--sandbox', 'none'];

describe('the experiment', () => {
  test('shows its estimate, spends only with --yes, and sets the arms side by side', async () => {
    const { cwd } = shellInstance();
    // The light model fixes the bug only when it has been told the cause.
    const { env, calls } = await chatServer(({ model, body }) => {
      const isFirstTurn = !body.messages.some(({ role }) => role === 'assistant');
      const mayEdit = body.tools?.some((tool) => tool.function.name === 'edit');
      const knowsCause = model === 'frontier' || JSON.stringify(body.messages).includes('THE_CAUSE');
      if (isFirstTurn && mayEdit && knowsCause)
        return { tool: 'bash', input: { command: 'echo NEW=1 OLD=1 > lib.sh' } };
      return { content: model === 'frontier' ? 'THE_CAUSE' : 'Done.' };
    });
    const args = [...ON_SHOP, '--model', 'light', '--diagnose-model', 'frontier'];

    const unasked = await swarph([...args, '--json'], { cwd, env });
    expect([unasked.code, unasked.json.ok, calls.length]).toEqual([2, false, 0]);
    expect(unasked.stderr).toMatch(/frontier: diagnose[^]*Estimated cost[^]*Add --yes/);

    const { code, stdout } = await swarph([...args, '--yes'], { cwd, env });
    expect(code).toBe(0);
    expect(stdout).toContain('Not comparable');
    for (const row of [/frontier +1 of 1/, /frontier \+ light +1 of 1/, /light → frontier +1 of 1/, /light +0 of 1/])
      expect(stdout).toMatch(row);
    expect(stdout).toMatch(/No recommendation\. On 1 instance, .* About \d+ more instances would tell .*\n$/);
  });
});

describe('--published', () => {
  const predicted = (model_patch, instance_id = 'shop-1') => ({ instance_id, model_name_or_path: 'm', model_patch });

  test("sets each verdict beside the publisher's summary or prose", async () => {
    const { cwd, instance, patchOf } = shellInstance();
    const wrong = patchOf({ 'lib.sh': 'NEW=2 OLD=1\n' });
    const clone = folder({
      'benchmarks/results/swe_pylint_hybrid_deepseek_preds.json': [predicted(instance.patch)],
      'benchmarks/results/swe_pylint_hybrid_deepseek_report.json': { resolved_ids: ['shop-1'] },
      'benchmarks/results/swe_pylint_3models_preds.json': [instance.patch, wrong, wrong].map((patch) =>
        predicted(patch),
      ),
      'benchmarks/results/swe_l6_m25_preds.json': [predicted(''), predicted(wrong, 'elsewhere-1')],
      'benchmarks/results/latest.json': {},
    });
    const graded = [];
    const regrade = await regradePublished(clone, {
      instances: join(cwd, 'instances.jsonl'),
      ids: ['shop-1'],
      sandbox: 'none',
      env: cleanEnv(cwd),
      out: join(cwd, 'out'),
      onGraded: ({ outcome }) => graded.push(outcome),
    });

    expect(regrade.predictions.map(({ published, outcome, agrees }) => [published, outcome, agrees])).toEqual([
      [null, 'empty', null],
      [null, 'skipped', null],
      ['resolved', 'resolved', true],
      ['unresolved', 'unresolved', true],
      ['unresolved', 'unresolved', true],
      ['resolved', 'resolved', true],
    ]);
    expect([regrade.ok, graded.length]).toEqual([true, 3]);
    expect(regradeText(regrade, (_, text) => text)).toContain('4 of 4 predictions (2 distinct patches');
    const saved = readFileSync(join(cwd, 'out/regrade.json'), 'utf8');
    expectToMatchSchema(JSON.parse(saved), 'regrade');
    expect(saved).not.toContain('NEW=');
  });

  test('rejects a different verdict, and has none where the environment is broken', async () => {
    const { cwd, patchOf } = shellInstance();
    const published = folder({
      'predictions/swe_pylint_gpt5_preds.json': [predicted(patchOf({ 'lib.sh': 'OLD=1\n' }))],
    });
    const args = [...ON_SHOP, '--published', published, '--json'];
    const different = await swarph(args, { cwd });
    expect([different.code, different.json.predictions[0].agrees]).toEqual([1, false]);

    const broken = await swarph(args, { cwd: shellInstance({ test_command: 'no-such-runner' }).cwd });
    expect([broken.code, broken.json.predictions[0]]).toMatchObject([2, { outcome: 'error', agrees: null }]);
  });

  test('says so when the folder has no predictions', async () => {
    const cwd = folder({ 'latest.json': {} });
    await expect(regradePublished(cwd, { instances: 'none.jsonl', env: cleanEnv(cwd) })).rejects.toThrow(/no \*_preds/);
  });
});

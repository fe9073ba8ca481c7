import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { rubricSections } from '../packages/report/src/index.ts';
import { updateRubric } from '../packages/swe/src/index.ts';
import { folder, swarph } from '../tooling/src/index.ts';
import { attempt, solveReport } from '../tooling/src/solve-reports.ts';

const OUTCOMES = { y: 'resolved', n: 'unresolved', 0: 'empty', '!': 'error', '?': 'held' };
const HYBRID = 'big + small';
const CONFIGURATIONS = [
  { label: HYBRID, model: 'small', diagnose_model: 'big' },
  ...['small', 'big', 'other'].map((label) => ({ label, model: label, diagnose_model: null })),
];

/** One letter for each instance of the level, in order. A space leaves one out. */
const tries = (label, letters, more = {}) =>
  letters.split('').flatMap((letter, index) => {
    const { level = 'L1' } = more;
    return letter === ' ' ? [] : attempt(`${level}-${index}`, label, OUTCOMES[letter], { level, ...more });
  });
const run = (attempts, more) => solveReport(attempts.flat(), { configurations: CONFIGURATIONS, ...more });
const LATER = { started_at: '2026-02-01T00:00:00.000Z' };

async function rubricOf(results, page) {
  const cwd = folder({ ...results, ...(page && { 'RUBRIC.md': page }) });
  const file = join(cwd, 'RUBRIC.md');
  const options = { file, results: cwd, sectionsOf: rubricSections };
  const { rubric } = await updateRubric(options);
  return { ...rubric, options, page: readFileSync(file, 'utf8') };
}

describe('scores', () => {
  test('three of three reads as three, and visible tests are marked and kept apart', async () => {
    const { page } = await rubricOf({
      'a.json': run([tries('small', 'n0y')]),
      'b/solve.json': run([tries('small', 'yyy')], { tests: 'visible' }),
    });
    expect(page).toContain('| L1 | small | hidden | 1 of 3 | 0% to 91% | 3 | 0 | \\$0.060 | 2.0 | L1-0, L1-1, L1-2 |');
    expect(page).toContain('| L1 | small | visible (not comparable) | 3 of 3 | 29% to 100% |');
    expect(page).toContain('Not run: L0, L2, L3, L4, L5, L6.');
  });

  test('what did not run is unsure and stays in the total, and an unknown cost is not free', async () => {
    const { scores, page, levels_not_run } = await rubricOf({
      'a.json': run([tries('small', 'y!?', { cost_usd: null }), tries('big', '!!!', { level: 'L2' })]),
    });
    expect(scores).toMatchObject([
      { resolved: 1, instance_ids: ['L1-0', 'L1-1', 'L1-2'], unsure_ids: ['L1-1', 'L1-2'], usd_per_resolve: null },
      { resolved: 0, unsure_ids: ['L2-0', 'L2-1', 'L2-2'], interval: null },
    ]);
    expect(page).toMatch(/\| 1 of 3 \| 0% to 100% \|.*\| unknown \|[^]*\| no verdict \|/);
    expect(levels_not_run).toContain('L2');
  });

  test('a resumed attempt counts once, and a second try does not raise the score', async () => {
    const { scores, page } = await rubricOf({
      'a-retried.json': run([tries('small', 'y', { seconds: 99 })], { started_at: '2026-03-01T00:00:00.000Z' }),
      'b-first.json': run([tries('small', 'n!')]),
      'c-resumed.json': run([tries('small', 'ny')], LATER),
    });
    expect(scores).toMatchObject([{ resolved: 1, attempts: 3, resolved_attempts: 2, unsure_ids: [] }]);
    expect(page).toMatch(/\| 1 of 2 \|.*\| 3 \(2 resolved\) \|/);
  });
});

const MANY = 'yyn'.repeat(20);

test.each([
  ['too-few-instances', null, [tries('small', 'n', { cost_usd: 0 }), tries('big', 'y')]],
  ['within-margin', 'small', [tries('big', MANY), tries('small', MANY, { cost_usd: 0.01 })]],
  [
    'unsure-instances',
    null,
    [tries('big', MANY), tries('small', MANY, { cost_usd: 0, suspect: ['it edits conftest.py'] })],
  ],
  ['nothing-to-compare', null, [tries('small', MANY)]],
])('the recommendation for %s is %s', async (reason, configuration, attempts) => {
  expect((await rubricOf({ 'a.json': run(attempts) })).recommendations).toMatchObject([{ reason, configuration }]);
});

test('levels that are too small to decide are pooled', async () => {
  const atLevel = (level) => [
    ...tries('big', 'y'.repeat(15), { level }),
    ...tries('small', 'y'.repeat(15), { level, cost_usd: 0 }),
  ];
  const { recommendations, page } = await rubricOf({ 'a.json': run(['L0', 'L1', 'L2'].map(atLevel)) });
  expect(recommendations.map(({ configuration }) => configuration)).toEqual([null, null, null, 'small']);
  expect(page).toMatch(/About \d+ more instances would tell whether small is/);
});

describe('a hybrid', () => {
  test('is paired on shared instances with each model alone, or says that it was not run', async () => {
    const { hybrids, page } = await rubricOf({
      'a.json': run([tries(HYBRID, 'yyyy', { cost_usd: 0.05 }), tries('small', 'nnn!')]),
      'b.json': run([tries('big', 'yyyy')], { tests: 'visible' }),
    });
    expect(hybrids).toMatchObject([
      {
        role: 'light',
        paired: { instances: 4, only_hybrid: 3, only_solo: 0, p: 0.25, cost_ratio: expect.closeTo(2.5) },
      },
      { role: 'frontier', paired: null },
    ]);
    expect(page).toContain('| small (light) | 4 of 4 | 0 of 4, 1 unsure | 3 | 0 | 0.25 | 2.5× |');
    expect(page).toContain('| big (frontier) | – | not run |');
  });

  test('is pooled over its levels, and free models have no cost ratio', async () => {
    const atLevel = (level, hybrid, solo) => [
      ...tries(HYBRID, hybrid, { level, cost_usd: 0 }),
      ...tries('small', solo, { level, cost_usd: 0 }),
    ];
    const { page } = await rubricOf({
      'a.json': run([atLevel('L0', 'yyyyy', 'nnnny'), atLevel('L1', 'yyyyn', 'nnnny')]),
    });
    // 8 against 1: twice (1 + 9) / 512.
    expect(page).toContain(
      '| all | big + small | hidden | small (light) | 9 of 10 | 2 of 10 | 8 | 1 | 0.0391 | both free |',
    );
  });
});

describe('the page', () => {
  const results = { 'a.json': run([tries('small', 'y')]) };

  test('keeps its prose and its line endings', async () => {
    const prose = 'Before.\r\n<!-- swarph:scores -->\r\nold\r\n<!-- /swarph:scores -->\r\nAfter.\r\n';
    const { page, options } = await rubricOf(results, prose);
    expect(page).toMatch(
      /^Before\.\r\n<!-- swarph:scores -->\r\n\r\n\| Level[^]*scores -->\r\nAfter\.\r\n\r\n## Recomm/,
    );
    expect(page).not.toMatch(/\bold\b|[^\r]\n/);
    expect((await updateRubric(options)).stale).toEqual([]);
  });

  test('leaves the tables that it lacks to TABLES.md, if that is beside it', async () => {
    const own = '<!-- swarph:recommended -->\n<!-- /swarph:recommended -->\n';
    const { page, options } = await rubricOf({ ...results, 'TABLES.md': '# Tables\n' }, own);
    const tables = readFileSync(join(options.results, 'TABLES.md'), 'utf8');
    expect([page, tables].map((text) => [text.includes('| Why |'), text.includes('1 of 1')])).toEqual([
      [true, false],
      [false, true],
    ]);
    expect((await updateRubric(options)).stale).toEqual([]);
  });

  test('is not written over when a marker is lost', async () => {
    await expect(rubricOf(results, '<!-- swarph:scores -->\nMy notes.\n')).rejects.toThrow(
      /one line <!-- \/swarph:scores/,
    );
  });

  test('shows a label as text', async () => {
    const label = 'a|b\n<!-- /swarph:scores -->\n<img src=x>';
    const { page, options } = await rubricOf({ 'a.json': solveReport(tries(label, 'y')) });
    expect(page).not.toMatch(/[^\\]<img|a\|b/);
    expect((await updateRubric(options)).stale).toEqual([]);
  });

  test.each([
    [{ resolved_ids: [] }, /a\.json is not a result/],
    [run([tries('small', 'y', { cost_usd: '1' })]), /attempts\[0\].cost_usd: expected number/],
    [run([tries('stranger', 'y')]), /by none of the configurations/],
    [run([], { version: 2 }), /later swarph/],
  ])('is not made from a broken result: %#', async (result, message) => {
    await expect(rubricOf({ 'a.json': result })).rejects.toThrow(message);
  });

  test('fails --check once a result is added, and is left as it was', async () => {
    const cwd = folder({ 'benchmarks/results/a.json': results['a.json'] });
    const rubric = (...args) => swarph(['swe', 'rubric', ...args], { cwd });
    const page = () => readFileSync(join(cwd, 'benchmarks/RUBRIC.md'), 'utf8');
    expect((await rubric()).code).toBe(0);
    expect((await rubric('--check')).code).toBe(0);

    const before = page();
    writeFileSync(join(cwd, 'benchmarks/results/b.json'), JSON.stringify(run([tries('big', 'n')], LATER)));
    const { code, json } = await rubric('--check', '--json');
    expect([code, json.ok, json.stale]).toEqual([1, false, ['scores', 'recommended', 'runs']]);
    expect(page()).toBe(before);
  });
});

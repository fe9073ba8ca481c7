import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../../tooling/src/folder.ts';
import { attempt, solveReport } from '../../../../tooling/src/solve-reports.ts';
import { gradeOf } from '../grade/grade.ts';
import { summaryOf } from '../grade/summary.ts';
import { compareResults } from './compare-results.ts';

function compare(files, options = {}) {
  const cwd = folder(files);
  const names = Object.keys(files).map((name) => join(cwd, name));
  return compareResults(names, { env: { SWARPH_HOME: cwd }, ...options });
}

/** One letter for each instance: resolved, unresolved or unsure. */
const perInstance = (letters) =>
  Object.fromEntries(
    letters.split('').map((letter, id) => [id, { resolved: { y: true, n: false, '?': null }[letter] }]),
  );

test('what the patch caused is unresolved, and what the environment caused is unsure and stays in the total', async () => {
  const faults = ['timeout', 'too-much-output', 'limit', 'does-not-apply', 'environment'];
  const instances = ['fixed', 'missing', ...faults].map((id) => ({ instance_id: id }));
  const good = instances.map(({ instance_id: id }) => gradeOf(id, 'resolved'));
  const bad = [good[0], ...faults.map((fault) => gradeOf(fault, 'error', { fault }))];
  const { results, pairs } = await compare({
    'bad.json': summaryOf(instances, bad),
    'good.json': summaryOf(instances, good),
  });
  expect(results).toMatchObject([
    { label: 'good', instances: 7, resolved: 7, unsure: 0 },
    { label: 'bad', instances: 7, resolved: 1, unsure: 1 },
  ]);
  expect([pairs[0].only_a.length, pairs[0].unsure_ids]).toEqual([5, ['environment']]);
});

test('an instance that a result lacks is unsure, unless only shared ones are asked for', async () => {
  const files = { 'a.json': perInstance('yyy'), 'b.json': perInstance('y') };
  const { results } = await compare(files);
  expect(results[1]).toMatchObject({ instances: 3, resolved: 1, unsure: 2, interval: [expect.closeTo(0.008), 1] });
  expect(await compare(files, { shared: true })).toMatchObject({
    instances: 1,
    warnings: [expect.stringContaining('2 instances')],
  });
});

test.each([
  ['yyyyyyyyyy', 'nnnnnnnnnn', true],
  ['yyyyyyyyyy', 'nnnnnnnnn?', true],
  ['yyyyyyyyyy', 'nn????????', false],
  ['yyyyyy????', 'nnnnnn????', true],
  ['yyyyyy????', 'nnnnnnyyyy', false],
])('%s against %s is a real difference: %s', async (a, b, isReal) => {
  const [pair] = (await compare({ 'a.json': perInstance(a), 'b.json': perInstance(b) })).pairs;
  expect([pair.significant, pair.p <= 0.05]).toEqual([isReal, isReal]);
});

test('a cascade is known by its models, whatever its label', async () => {
  const configurations = [
    { label: 'v1 → v2', model: 'v1 → v2', diagnose_model: null },
    { label: 'big', model: 'big', diagnose_model: null },
    { label: 'renamed', model: 'small', diagnose_model: null, escalate_model: 'big' },
  ];
  const attempts = [
    attempt('x', 'v1 → v2', 'unresolved', { cost_usd: 1 }),
    attempt('x', 'big', 'resolved', { cost_usd: 5 }),
    attempt('x', 'renamed', 'unresolved', { cost_usd: 2 }),
  ];
  const { cascade_replays } = await compare({ 'run.json': solveReport(attempts, { configurations }) });
  expect(cascade_replays).toEqual([{ light: 'v1 → v2', strong: 'big', resolved: 1, cost_ratio: 1.2 }]);
});

// What release 1.0.0 stored must open whole in every later one.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { readMemories } from '../packages/agent/src/index.ts';
import { hashOf } from '../packages/base/src/index.ts';
import { runReportFormat } from '../packages/bench/src/index.ts';
import { validationFormat } from '../packages/bench/src/validate/validation-report.ts';
import { reviewReportFormat, trialReportFormat } from '../packages/repo/src/index.ts';
import { batchReceiptFormat } from '../packages/runs/src/batch-receipts.ts';
import { costAttributionFormat, readJournal } from '../packages/runs/src/index.ts';
import { cachedGradeFormat } from '../packages/swe/src/grade/grade-cache.ts';
import { solveReportFormat } from '../packages/swe/src/index.ts';
import { regradeFormat } from '../packages/swe/src/rubric/published/regrade.ts';
import { startViewer } from '../packages/viewer/src/index.ts';
import { ROOT, folder, swarph } from '../tooling/src/index.ts';

const STORED = join(ROOT, 'tests/fixtures/release-1.0.0');
const readJson = (name) => JSON.parse(readFileSync(join(STORED, name), 'utf8'));
const filesIn = (name) =>
  readdirSync(join(STORED, name), { recursive: true })
    .filter((file) => file.includes('.'))
    .map((file) => join(STORED, name, file));

function project() {
  const cwd = folder();
  cpSync(STORED, cwd, { recursive: true });
  const home = join(cwd, 'home');
  return { home, run: (line) => swarph(line.split(' '), { cwd, env: { SWARPH_HOME: home } }) };
}

test.each([
  ['validation.json', validationFormat],
  ['trial.json', trialReportFormat],
  ['review.json', reviewReportFormat],
  ['solve-run/solve.json', solveReportFormat],
  ['solve-run/cost-attribution.json', costAttributionFormat],
  ['regrade/regrade.json', regradeFormat],
])('%s opens with every field', (name, format) => {
  expect(format.read(join(STORED, name))).toMatchObject({ ...readJson(name), version: format.version });
});

test('a run keeps its scores and its engine', () => {
  const stored = readJson('pack-run/run.json');
  expect(runReportFormat.read(join(STORED, 'pack-run/run.json'))).toMatchObject({
    engine_version: '1',
    board: stored.board,
    pairs: stored.pairs,
    detail: stored.detail,
  });
});

test('journals, receipts, grades and knowledge open', () => {
  for (const file of [...filesIn('home/journals'), ...filesIn('home/unfinished')]) {
    expect(readJournal(file)).toHaveLength(readFileSync(file, 'utf8').trim().split('\n').length);
  }
  const unzipped = (file) => JSON.parse(gunzipSync(readFileSync(file)).toString());
  expect(filesIn('home/grades').map((file) => cachedGradeFormat.parse(unzipped(file), file).grade.outcome)).toEqual([
    'resolved',
    'resolved',
  ]);
  expect(filesIn('home/batches').map((file) => batchReceiptFormat.read(file).version)).toEqual([1]);
  const { home } = project();
  cpSync(join(home, 'knowledge/of-the-shop'), join(home, 'knowledge', hashOf('shop')), { recursive: true });
  expect(readMemories({ home, repository: 'shop' })).toHaveLength(2);
});

// The providers file names a host that does not exist, so any request would fail.
test('cached replies and journals still save their cost', async () => {
  const { run } = project();
  const pack = await run('bench run --pack pack.json --models strong:lab,weak:lab --providers providers.toml --json');
  expect([pack.code, pack.json.costs.actual_usd]).toEqual([0, 0]);
  const flags = '--instances instances.jsonl --sandbox none --mirror mirror --providers providers.toml';
  const solved = await run(`swe run ${flags} --model light:lab --diagnose-model frontier:lab --json`);
  expect([solved.code, solved.json.resolved_ids, solved.json.costs.actual_usd]).toEqual([0, ['shop-1'], 0]);
});

test('a ledger replays, and `diff` scores an old run again before it compares', async () => {
  const { run } = project();
  expect((await run('bench run --pack pack.json --replies ledger.jsonl')).code).toBe(0);
  const { code, json } = await run('bench diff 20261229-113020 latest --json');
  expect([code, json.warnings.join(), json.models.flatMap(({ flips }) => flips)]).toEqual([
    0,
    expect.stringContaining('scored again'),
    [],
  ]);
});

test('the viewer shows every saved run', async () => {
  const viewer = await startViewer({
    host: '127.0.0.1',
    port: 0,
    home: project().home,
    onFault: (fault) => expect.fail(fault),
  });
  onTestFinished(() => viewer.close());
  const { runs } = await (await fetch(`${viewer.url}api/runs`)).json();
  expect([runs.length, runs.filter(({ state }) => state === 'unreadable')]).toEqual([5, []]);
  for (const { id } of runs) expect((await fetch(`${viewer.url}runs/${id}/so-far`)).status).toBe(200);
});

test('the files in schemas/ are those of the declared formats', () => {
  expect(
    execFileSync(process.execPath, ['scripts/write-schemas.mjs', '--check'], { cwd: ROOT, encoding: 'utf8' }),
  ).toBe('');
});

// What the release of commit e07ab2f stored still does its job. release-formats.test.ts opens each of its files.
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runReportFormat } from '../packages/bench/src/index.ts';
import { startViewer } from '../packages/viewer/src/index.ts';
import { ROOT, folder, swarph } from '../tooling/src/index.ts';

const STORED = join(ROOT, 'tests/fixtures/release-e07ab2f');

function project() {
  const cwd = folder();
  cpSync(STORED, cwd, { recursive: true });
  const home = join(cwd, 'home');
  return { home, run: (line) => swarph(line.split(' '), { cwd, env: { SWARPH_HOME: home } }) };
}

test('a run keeps its scores and its engine', () => {
  const file = join(STORED, 'pack-run/run.json');
  const { board, pairs, detail } = JSON.parse(readFileSync(file, 'utf8'));
  expect(runReportFormat.read(file)).toMatchObject({ engine_version: '2', board, pairs, detail });
});

// The providers file names a host that does not exist, so any request would fail.
test.each([
  ['every type of task, and a history', '--models strong:lab,weak:lab'],
  [
    'settings and repeats',
    '--models warm:lab --temperature 0.5 --max-tokens 200 --reasoning-effort low --repeats 2 --tasks crates,again',
  ],
])('cached replies are found, with %s', async (_, flags) => {
  const { json } = await project().run(`bench run --pack pack.json --providers providers.toml --json ${flags}`);
  const errors = Object.values(json.detail).flatMap((rows) => rows.flatMap(({ error }) => error ?? []));
  expect([errors, json.costs.actual_usd]).toEqual([[], 0]);
});

test('journals and grades still save their cost', async () => {
  const flags = '--instances instances.jsonl --sandbox none --mirror mirror --providers providers.toml --json';
  const { code, json, stderr } = await project().run(
    `swe run ${flags} --model light:lab --diagnose-model frontier:lab`,
  );
  expect([code, json.resolved_ids, json.costs.actual_usd], stderr).toEqual([0, ['shop-1'], 0]);
});

test("a ledger replays with its judge's verdicts, and `diff` finds no change from the stored run", async () => {
  const { run } = project();
  const replayed = await run('bench run --pack pack.json --replies ledger.jsonl --json');
  expect(replayed.json.board.map(({ label, accuracy }) => [label, accuracy])).toEqual([
    ['strong', 1],
    ['weak', 0.7778],
  ]);
  const { json } = await run('bench diff 20261231-083246 latest --json');
  expect(json.models.map(({ flips }) => flips)).toEqual([[], []]);
});

test('the viewer shows every saved run', async () => {
  const { home } = project();
  const viewer = await startViewer({ host: '127.0.0.1', port: 0, home, onFault: (fault) => expect.fail(fault) });
  onTestFinished(() => viewer.close());
  const { runs } = await (await fetch(`${viewer.url}api/runs`)).json();
  expect(runs.map(({ id }) => id).sort()).toEqual(readdirSync(join(home, 'runs')).sort());
  expect(runs.filter(({ state }) => state === 'unreadable')).toEqual([]);
  for (const { id } of runs) expect((await fetch(`${viewer.url}runs/${id}/so-far`)).status).toBe(200);
});

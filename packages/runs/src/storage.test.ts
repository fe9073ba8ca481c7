import { chmodSync, existsSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { swarphHome } from '@swarph/base';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { newRunId } from './saved-runs.ts';
import { cleanHome, makePrivateFolders } from './storage.ts';

const HASH = 'a1'.repeat(16);
const [OLD, NEW] = [0, 1].map((time) => `runs/${newRunId(new Date(time))}`);

function homeWith(files) {
  const home = folder(Object.fromEntries(files.map((file) => [file, 'x'])));
  async function leftAfter(kinds, more) {
    await cleanHome(home, { kinds, ...more }, async (path) => rmSync(path, { recursive: true }));
    return files.filter((file) => existsSync(join(home, file)));
  }
  return { home, leftAfter };
}

test('clean frees by kind and age, and paid replies only when they are named', async () => {
  const files = [`${OLD}/run.json`, `${NEW}/run.json`, 'toolchains/uv/bin/uv', `cache/${HASH}.jsonl`];
  const { home, leftAfter } = homeWith(files);
  utimesSync(join(home, OLD), 0, 0);
  expect(await leftAfter([])).toEqual(files);
  expect(await leftAfter(['all'], { dryRun: true })).toEqual(files);
  expect(await leftAfter(['runs'], { olderThan: 30 })).toEqual(files.slice(1));
  expect(await leftAfter(['all'])).toEqual(files.slice(3));
  expect(await leftAfter(['replies'])).toEqual([]);
});

test.each(['patch.diff', 'patches/goal.diff', 'goals.bundle'])('%s goes only when patches are named', async (patch) => {
  const paid = [`${NEW}/${patch}`, `${NEW}/trajectory.jsonl`];
  const { leftAfter } = homeWith([...paid, `${NEW}/checkout/index.js`]);
  expect(await leftAfter(['all', 'replies'])).toEqual(paid);
  expect(await leftAfter(['patches'])).toEqual([]);
});

test("a project's own files and mode stay, and its replies are private", async () => {
  const own = ['runs/first/run.json', 'cache/notes.jsonl', 'toolchains/uv/x', 'datasets/swe-bench-lite.parquet'];
  const { home, leftAfter } = homeWith([...own, `${NEW}/run.json`, `cache/${HASH}.jsonl`]);
  chmodSync(home, 0o755);
  makePrivateFolders(await swarphHome({ SWARPH_HOME: home }));
  expect(await leftAfter(['all', 'replies', 'patches'])).toEqual(own);
  expect([home, join(home, 'journals')].map((path) => statSync(path).mode & 0o777)).toEqual([0o755, 0o700]);
});

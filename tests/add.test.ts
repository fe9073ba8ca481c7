import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, jsonLines, products, repliesTo, swarph } from '../tooling/src/index.ts';

const add = (cwd, ...args) => swarph(['bench', 'add', ...args], { cwd });
const installed = (cwd, name) => JSON.parse(readFileSync(join(cwd, 'packs', name), 'utf8'));

test('the theme names the file, and only --force replaces it', async () => {
  const cwd = folder({ 'a.json': products(3, { theme: '../Q&A' }), 'b.json': products(4, { theme: '../Q&A' }) });
  expect((await add(cwd, 'a.json')).code).toBe(0);
  expect(await add(cwd, 'b.json')).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
  expect(installed(cwd, 'q_a.json').tasks).toHaveLength(3);
  await add(cwd, 'b.json', '--force');
  expect(installed(cwd, 'q_a.json').tasks).toHaveLength(4);
  expect(readdirSync(join(cwd, 'packs'))).toEqual(['q_a.json']);
});

test('a pack that fails a gate writes nothing, even with --force', async () => {
  const cwd = folder({ 'p.json': products(0) });
  expect([(await add(cwd, 'p.json', '--force')).code, existsSync(join(cwd, 'packs'))]).toEqual([1, false]);
});

test('two themes with one slug each keep their file, and are found by theme', async () => {
  const cwd = folder({ 'a.json': products(3, { theme: 'C++' }), 'b.json': products(4, { theme: 'C#' }) });
  for (const file of ['a.json', 'b.json', 'b.json']) await add(cwd, file, '--force');
  expect([installed(cwd, 'c.json').theme, readdirSync(join(cwd, 'packs')).length]).toEqual(['C++', 2]);
  expect((await swarph(['bench', 'validate', 'C#', '--json'], { cwd })).json.tasks_total).toBe(4);
});

test('a link in the registry is never written through', async () => {
  const cwd = folder({ 'p.json': products(4), 'outside.json': products(3) });
  mkdirSync(join(cwd, 'packs'));
  symlinkSync('../outside.json', join(cwd, 'packs/products.json'));
  await add(cwd, 'p.json', '--force');
  expect(installed(cwd, '../outside.json').tasks).toHaveLength(3);
});

test("a pack's replies come along", async () => {
  const replies = jsonLines(repliesTo(products(8), 'good', 'bad'));
  const cwd = folder({ 'draft/p.json': products(8), 'draft/replies/p.jsonl': replies });
  expect((await add(cwd, 'draft/p.json', '--json')).json.written).toEqual([
    'packs/products.json',
    'packs/replies/products.jsonl',
  ]);
  expect(readFileSync(join(cwd, 'packs/replies/products.jsonl'), 'utf8')).toBe(replies);
});

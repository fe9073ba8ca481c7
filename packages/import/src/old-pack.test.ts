import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../tooling/src/folder.ts';
import { importPack } from './import-pack.ts';

const sums = (...numbers) => numbers.map((number) => ({ question: `What is ${number} plus 70?`, answer: number + 70 }));

/** Imports the first rows, gives each task the meta, and imports the second rows over that pack. */
async function importTwice(first, meta, second) {
  const options = { theme: 'quiz', out: join(folder({}), 'p.json'), force: true };
  const { pack } = await importPack(first, options);
  writeFileSync(options.out, JSON.stringify({ ...pack, tasks: pack.tasks.map((task) => ({ ...task, meta })) }));
  const { warnings } = await importPack(second, options);
  return { tasks: JSON.parse(readFileSync(options.out, 'utf8')).tasks, warnings };
}

test('an unchanged task keeps its id and meta, and a new one takes no old id', async () => {
  const { tasks, warnings } = await importTwice(sums(1, 2, 3), { must_pass: true }, sums(4, 2, 1));
  expect(tasks.map(({ id, meta }) => [id, meta?.must_pass])).toEqual([
    ['t004', undefined],
    ['t002', true],
    ['t001', true],
  ]);
  expect(warnings.join()).toContain('must_pass is lost for "t003"');
});

test('a new key loses what vouched for the old one', async () => {
  const { tasks } = await importTwice(sums(1), { key_checked: true, note: 'x' }, [{ ...sums(1)[0], answer: 9 }]);
  expect([tasks[0].id, tasks[0].meta]).toEqual(['t001', { note: 'x' }]);
});

test('a new label, which every prompt lists, changes no id', async () => {
  const rows = (...labels) => labels.map((label) => ({ text: `Ticket ${label.length}`, label }));
  const { tasks } = await importTwice(rows('late', 'broken'), {}, rows('other', 'late', 'broken'));
  expect(tasks.map(({ id }) => id)).toEqual(['t003', 't001', 't002']);
});

test("the file's own ids and must_pass win", async () => {
  const second = sums(1, 2).map((row, index) => ({ ...row, id: `q${index}`, 'Must pass': index ? 'x' : 'no' }));
  const { tasks } = await importTwice(sums(1, 2), { must_pass: true }, second);
  expect(tasks.map(({ id, meta }) => [id, meta?.must_pass])).toEqual([
    ['q0', undefined],
    ['q1', true],
  ]);
  await expect(importPack([{ ...sums(1)[0], must_pass: 'maybe' }], { theme: 'quiz' })).rejects.toThrow('yes or no');
});

const ofPack = { system: 'Be exact.', scoring: { strict_json: true }, tools: [{ name: 'add' }] };
const ofTask = { weight: 3, accept: [71.5], response_schema: { type: 'object' }, meta: { key_checked: true } };

async function importOverEdits(rows, more = {}) {
  const options = { theme: 'quiz', out: join(folder({}), 'p.json'), force: true };
  const { pack } = await importPack(sums(1), options);
  writeFileSync(options.out, JSON.stringify({ ...pack, ...ofPack, tasks: [{ ...pack.tasks[0], ...ofTask }] }));
  return importPack(rows, { ...options, ...more });
}

test('settings that were added by hand are kept', async () => {
  const { pack, info } = await importOverEdits(sums(2, 1));
  expect(pack).toMatchObject({ ...ofPack, tasks: [{ id: 't002' }, { id: 't001', ...ofTask }] });
  expect(pack.tasks[0]).not.toHaveProperty('weight');
  expect(info.join()).toMatch(/Also kept.*its "system".*the "weight" of t001/);
  expect(info.join()).not.toContain('plain system text');
});

test('what the import sets wins, an empty cell too', async () => {
  const rows = sums(1, 2).map((row, index) => ({ ...row, weight: index ? 2 : '' }));
  const { pack, warnings } = await importOverEdits(rows, { system: 'Be brief.' });
  expect([pack.system, pack.tasks[0].weight, pack.tasks[0].accept]).toEqual(['Be brief.', undefined, [71.5]]);
  expect(warnings.join()).toContain('the "weight" of t001');
});

test('a new key loses the answers that were accepted for the old one', async () => {
  const { pack, warnings } = await importOverEdits([{ ...sums(1)[0], answer: 9 }]);
  expect([pack.tasks[0].weight, pack.tasks[0].accept]).toEqual([3, undefined]);
  expect(warnings.join()).toContain('the "accept" of t001');
});

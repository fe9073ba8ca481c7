import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, swarph } from '../tooling/src/index.ts';
import { workbook } from '../tooling/src/workbook.ts';

const GRID = [
  ['question', 'answer'],
  ['Half of nine?', 4.5],
  ['Three nails of five inches are how long?', 15],
  ['Two thousand and a quarter?', 2000.25],
];
const cli = (cwd, ...args) => swarph(['bench', 'import', '--theme', 'quiz', ...args], { cwd });

test('prints a pack that passes strict validation, and says what it inferred', async () => {
  const cwd = folder({ 'q.xlsx': await workbook({ Quiz: GRID }) });
  const { code, json, stderr } = await cli(cwd, 'q.xlsx');
  expect([code, stderr]).toEqual([0, expect.stringContaining('expected from "answer"')]);
  const checked = await swarph(['bench', 'validate', 'p.json', '--strict', '--offline'], {
    cwd: folder({ 'p.json': json }),
  });
  expect(checked.code).toBe(0);
});

test('exits 1 on a leak, and 2 with no pack on a bad row', async () => {
  const cwd = folder({
    'leak.csv': 'question,answer\nWhat is 6 x 7? The answer is 42.,42',
    'bad.csv': 'question,answer\nWhat is 6 x 7?,',
  });
  expect(await cli(cwd, 'leak.csv')).toMatchObject({ code: 1, stderr: expect.stringContaining('error: row 2: ') });
  expect(await cli(cwd, 'bad.csv', '--out', 'p.json', '--json')).toMatchObject({ code: 2, json: { ok: false } });
  expect(existsSync(join(cwd, 'p.json'))).toBe(false);
});

test('the command shows the first task with its key', async () => {
  const cwd = folder({ 'q.csv': 'Peru,Lima\nNorway,Oslo' });
  const flags = ['--no-header', '--template', String.raw`Country: {{A}}\nIts capital?`, '--expected-column', 'B'];
  const { code, stderr } = await swarph(['bench', 'import', 'q.csv', '--theme', 'quiz', ...flags], { cwd });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Country: Peru\n.*Its capital\?\n[^]*key.*Lima/)]);
});

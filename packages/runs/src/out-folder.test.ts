import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { openOutFolder } from './out-folder.ts';

const SOLVED = [
  'solve.json',
  'cost-attribution.json',
  'm.swarph.json',
  'trajectories/a.attempt.0123abcd.jsonl',
  'logs/run_evaluation/swarph/m/a/patch.diff',
];
const USERS = ['notes.md', 'logs/server.log', 'trajectories/mine.jsonl'];

function open(files, { kind = 'instances', force = false, isSame = false, inputs = [] }) {
  const out = folder(Object.fromEntries(files.map((file) => [file, 'x'])));
  const spec = { kind, continuesRunIn: () => isSame, inputs: inputs.map((file) => join(out, file)) };
  openOutFolder({ out, force }, spec).removeOtherRun();
  return files.filter((file) => existsSync(join(out, file)));
}

test.each(['pack', 'instances', 'grading'])('another run is refused to a run of kind %s', (kind) => {
  expect(() => open(SOLVED, { kind })).toThrow(/already holds another run.*--force/);
});

test.each(['pack', 'instances'])("--force removes all of the other run for %s, and none of the user's", (kind) => {
  expect(open([...SOLVED, ...USERS], { kind, force: true })).toEqual(USERS);
});

test("the same run, a run's inputs and other files are no obstacle, and stay", () => {
  expect(open(SOLVED, { isSame: true })).toEqual(SOLVED);
  expect(open(USERS, {})).toEqual(USERS);
  expect(open([...SOLVED, 'diagnoses.jsonl'], { force: true, inputs: ['diagnoses.jsonl'] })).toEqual([
    'diagnoses.jsonl',
  ]);
});

test('a folder that cannot be made is refused at once', () => {
  const out = join(folder({ file: 'x' }), 'file/out');
  expect(() => openOutFolder({ out }, { kind: 'pack', continuesRunIn: () => true })).toThrow(/cannot write/);
});

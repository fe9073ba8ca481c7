// The library examples in the docs of each release, copied as they were, must run in every later one.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, cleanEnv, folder } from '../tooling/src/index.ts';

const example = (release, name) => readFileSync(join(ROOT, 'tests/fixtures', `release-${release}`, name), 'utf8');

function runInProject(files, args) {
  const cwd = folder(files);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/swarph-bench'));
  symlinkSync(join(ROOT, 'node_modules/vitest'), join(cwd, 'node_modules/vitest'));
  symlinkSync(join(ROOT, 'packs'), join(cwd, 'packs'));
  return spawnSync(process.execPath, args, { cwd, env: cleanEnv(cwd, { NO_COLOR: '1' }), encoding: 'utf8' });
}

test.each(['1.0.0', 'e07ab2f'])('the first example of release %s prints every value that it names', (release) => {
  const { status, stdout, stderr } = runInProject({ 'example.mjs': example(release, 'library-example.mjs') }, [
    'example.mjs',
  ]);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/distance: \d[^]*schema: 'pass'[^]*granite.*', [\d.]+ \]/);
  expect(stdout).toContain('parse_ok: true');
  expect(stdout).not.toMatch(/', undefined \]/);
});

test('the vitest example of release e07ab2f passes an application that is right', () => {
  const pack = readFileSync(join(ROOT, 'packs/support_triage.json'), 'utf8');
  const files = {
    'app.test.js': example('e07ab2f', 'library-example-test.mjs'),
    'app.js': `const { tasks } = ${pack};
      export const routeTicket = (prompt) => tasks.find((task) => task.prompt === prompt).expected;`,
  };
  const { status, stdout } = runInProject(files, ['node_modules/vitest/vitest.mjs', 'run']);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Tests +1 passed/)]);
});

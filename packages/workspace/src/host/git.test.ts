import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, gitRepo } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { git } from '../index.ts';

test('runs no program that the repository names', async () => {
  const ran = join(folder(), 'ran');
  const repo = gitRepo({ a: 'a\n', '.gitattributes': '* filter=x=y diff=d\n' });
  const program = join(repo.path, '.git/hooks/pre-commit');
  writeFileSync(program, `#!/bin/sh\ntouch ${ran}\n`, { mode: 0o755 });
  const keys = ['core.fsmonitor', 'diff.external', 'diff.d.textconv', 'filter.x=y.clean', 'filter.x=y.smudge'];
  for (const key of keys) repo.git('config', key, program);
  repo.git('config', 'filter.x=y.required', 'true');
  writeFileSync(join(repo.path, 'a'), 'b\n');

  const options = { cwd: repo.path };
  expect(await git(['status', '--short'], options)).toBe(' M a\n');
  expect(await git(['diff'], options)).toContain('-a\n+b\n');
  await git(['commit', '--all', '--message', 'Change'], options);
  expect(await git(['show'], options)).toContain('-a\n+b\n');
  rmSync(join(repo.path, 'a'));
  await git(['checkout', '.'], options);
  expect(existsSync(ran)).toBe(false);

  repo.git('status');
  expect(existsSync(ran)).toBe(true);
});

test('a failure carries git’s reason', async () => {
  await expect(git(['log'], { cwd: folder() })).rejects.toThrow(/git log failed in .*not a git repository/);
});

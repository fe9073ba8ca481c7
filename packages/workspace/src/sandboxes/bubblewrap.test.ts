import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { SANDBOX_ENV, folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { needs, sandboxWithRepo } from '../../test/helpers.ts';
import { confineProgram } from './bubblewrap.ts';

needs('bubblewrap');

const shell = (readable = []) => ({ executable: '/bin/sh', readable, writable: [], mayEdit: false });

test('an agent may read a part of the repository, and never all of it', async () => {
  const { open, repo } = await sandboxWithRepo('bubblewrap', { 'agent/run.sh': 'true\n' });
  const workspace = await open();
  for (const path of [repo.path, dirname(repo.path)])
    await expect(workspace.confine(shell([path]))).rejects.toThrow(/later commits/);
  const [program, ...args] = await workspace.confine(shell([join(repo.path, 'agent')]));
  expect(execFileSync(program, [...args, 'ls', '-A', repo.path], { encoding: 'utf8' })).toBe('agent\n');
});

test('a repository in a system folder is hidden', async () => {
  // A test cannot write under /usr, so a folder that is there stands in for the repository.
  const checkout = { tree: folder(), root: '/testbed', repo: '/usr/share' };
  const [program, ...args] = await confineProgram({ home: folder(), env: SANDBOX_ENV }, checkout, shell());
  expect(execFileSync(program, [...args, 'ls', '-A', '/usr/share'], { encoding: 'utf8' })).toBe('');
});

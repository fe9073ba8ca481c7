import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SANDBOX_ENV, folder, gitRepo } from '@swarph/tooling';
import { expect, onTestFinished, test } from 'vitest';
import { sandboxWithRepo, needs, sleeper } from '../../test/helpers.ts';
import { diffOf } from '../index.ts';

needs('docker');

const docker = (...args: string[]) => execFileSync('docker', args, { env: SANDBOX_ENV, encoding: 'utf8' }).trim();

/** The test image, with the contents of this folder added. */
function imageWith(root: string): string {
  const image = `localhost/swarph-test-${crypto.randomUUID()}`;
  const container = docker('create', SANDBOX_ENV.SWARPH_DEFAULT_IMAGE, 'true');
  docker('cp', `${root}/.`, `${container}:/`);
  const archive = join(folder(), 'image.tar');
  docker('export', '--output', archive, container);
  docker('import', '--change', 'ENV PATH=/usr/bin', archive, image);
  docker('rm', container);
  onTestFinished(() => void docker('rmi', '--force', image));
  return image;
}

test('an image’s checkout keeps what its build made, and loses the future', async () => {
  const root = folder();
  const repo = gitRepo({ 'a.txt': 'bug\n', 'tox.ini': 'plain\n' }, join(root, 'testbed'));
  const built = repo.commit({ 'tox.ini': 'edited by the build\n' }, 'SWE-bench');
  const future = repo.commit({ 'a.txt': 'fixed\n' });
  repo.git('tag', 'v2');
  repo.git('reset', '--hard', built);
  writeFileSync(join(repo.path, 'native.so'), 'compiled\n');
  const conda = join(root, 'opt/miniconda3/envs/testbed/bin');
  mkdirSync(conda, { recursive: true });
  writeFileSync(join(conda, 'python'), '#!/bin/sh\necho from conda\n', { mode: 0o755 });

  const { open } = await sandboxWithRepo('docker');
  const workspace = await open({ repo: '/no/such/clone', commit: repo.base, image: imageWith(root) });
  const look = `cat a.txt tox.ini native.so; python; git tag; git cat-file -e ${future} || echo no future`;
  expect(await workspace.outputOf(look)).toBe('bug\nedited by the build\ncompiled\nfrom conda\nno future\n');
  expect(await diffOf(workspace)).toBe('');
});

test('an image that was built at a later commit is taken back to the base', async () => {
  const root = folder();
  const repo = gitRepo({ 'a.txt': 'bug\n' }, join(root, 'testbed'));
  repo.commit({ 'a.txt': 'fixed\n', 'later.txt': 'later\n' });
  const workspace = await (await sandboxWithRepo('docker')).open({ commit: repo.base, image: imageWith(root) });
  expect(await workspace.outputOf('cat *.txt; git log --format=%s')).toBe('bug\nStart\n');
});

test('a container that dies is an error, not an exit code', async () => {
  const { command, count } = sleeper();
  const workspace = await (await sandboxWithRepo('docker')).open();
  const id = (await workspace.outputOf('hostname')).trim();
  const running = expect(workspace.run(command)).rejects.toThrow('the container stopped');
  await expect.poll(count, { timeout: 20_000, interval: 200 }).toBe(1);
  docker('kill', id);
  await running;
  await expect(workspace.run('true')).rejects.toThrow('did not start the command');
});

test('refuses an image name that is an option, and a host environment', async () => {
  const { open } = await sandboxWithRepo('docker');
  await expect(open({ image: '--privileged' })).rejects.toThrow('not the name of a container image');
  await expect(open({ envDir: folder() })).rejects.toThrow('--sandbox bubblewrap');
});

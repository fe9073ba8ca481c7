import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { describe, expect, test } from 'vitest';
import { sandboxWithRepo, changedPaths, needs } from '../../test/helpers.ts';
import { packagesOf, sitePackages } from './environment.ts';

needs('python');

test('a namespace package is found under src, however deep its first file lies', () => {
  const project = folder({ 'src/acme/cloud/store/__init__.py': '', 'src/web/app.js': '', 'scripts/tidy.py': '' });
  expect(packagesOf(project)).toEqual([{ root: 'src', name: 'acme' }]);
});

describe.each(['none', 'bubblewrap'] as const)('%s', (name) => {
  needs(name);

  test('imports the project from the checkout, though the environment has a later one installed', async () => {
    const project = (where) => ({
      'setup.py': '',
      'src/app/__init__.py': `from ._version import v\nwhere = '${where}'\n`,
    });
    const clone = folder({ ...project('clone'), 'src/app/_version.py': 'v = 7\n', 'src/app/later.py': '' });
    const dependency = folder({ 'setup.py': '', 'helper.py': 'n = 1\n' });
    const envDir = folder();
    execFileSync('python3', ['-m', 'venv', '--without-pip', envDir]);
    writeFileSync(join(sitePackages(envDir)[0], 'editable.pth'), `${clone}/src\n${dependency}\n`);

    const workspace = await (await sandboxWithRepo(name, project('checkout'))).open({ envDir });
    const show = `python -c 'import app, helper; print(app.where, app.v, helper.n)'`;
    expect(await workspace.outputOf(`cd /; ${show}; node --version`)).toBe(`checkout 7 1\n${process.version}\n`);
    expect(await changedPaths(workspace)).toEqual([]);
    expect((await workspace.run('test -e src/app/later.py')).exitCode).toBe(1);
    if (name === 'none') return;

    expect(await workspace.outputOf(`PYTHONPATH= ${show}`)).toBe('checkout 7 1\n');
    await workspace.run(`touch ${envDir}/planted ${clone}/planted`);
    expect([envDir, clone].filter((path) => existsSync(join(path, 'planted')))).toEqual([]);
  });

  test('runs the scripts of an environment that is given through a link', async () => {
    const [real, link] = [folder(), join(folder(), 'env')];
    execFileSync('python3', ['-m', 'venv', '--without-pip', real]);
    writeFileSync(join(real, 'bin/tool'), `#!${real}/bin/python\nprint('ran')\n`, { mode: 0o755 });
    symlinkSync(real, link);
    const workspace = await (await sandboxWithRepo(name, { 'a.txt': '' })).open({ envDir: link });
    expect(await workspace.outputOf('tool')).toBe('ran\n');
  });
});

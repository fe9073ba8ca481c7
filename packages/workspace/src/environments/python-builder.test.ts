import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { needs } from '../../test/helpers.ts';
import { WRITE_WHEELS, openBuilt, pythonMirror } from '../../test/mirrors.ts';
import { listLockedVersions, listPoetryRequirements } from './poetry.ts';

const RELEASES = ['setuptools-70.0', 'pytest-7.1', 'pytest-7.4', 'pytest-9.0', 'helper-1.0', 'helper-2.0'];

describe('a build', { timeout: 120_000 }, () => {
  needs('uv');
  const python = (): string =>
    execFileSync('python3', ['-c', 'import sys; print("%d.%d" % sys.version_info[:2], end="")'], { encoding: 'utf8' });
  const classifier = (): string => `classifiers = ["Programming Language :: Python :: ${python()}"]`;
  const indexOf = async (options) => ({ PIP_INDEX_URL: `${await pythonMirror(RELEASES, options)}/simple` });

  test('works on a mirror that gives no upload times', async () => {
    const files = { 'requirements.txt': 'helper<2\n', 'pyproject.toml': classifier() };
    const { outputOf } = await openBuilt(files, await indexOf({ hasUploadTimes: false }));
    expect(await outputOf('python -c "import helper"')).toBe('helper-1.0\n');
  });

  test("follows Poetry's lockfile, and else its ranges", async () => {
    const pyproject = `[tool.poetry]\npackage-mode = false\n${classifier()}
[tool.poetry.group.dev.dependencies]\npytest = "^7.0"\nhelper = "^1.0"\n`;
    const files = { 'pyproject.toml': pyproject, 'poetry.lock': '[[package]]\nname = "pytest"\nversion = "7.1"\n' };
    const { outputOf } = await openBuilt(files, await indexOf({}));
    expect(await outputOf('python -c "import pytest, helper"')).toBe('pytest-7.1\nhelper-1.0\n');
  });

  test("takes the newest plug-in, within the recipe's limit, that works with the project", async () => {
    const backend = `import subprocess, sys
def build_wheel(folder, *_, **__):
    subprocess.check_call([sys.executable, '-c', open('wheels.py').read(), 'shop-3.0 plugin'], cwd=folder)
    return 'shop-3.0-py3-none-any.whl'
`;
    const pyproject = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n';
    const mirror = await pythonMirror([
      'setuptools-70.0',
      'shop-7.0',
      'plugin-1.0',
      'plugin-1.5 shop>=5',
      'plugin-2.0',
    ]);
    const { outputOf } = await openBuilt(
      { 'pyproject.toml': pyproject, 'backend.py': backend, 'wheels.py': WRITE_WHEELS },
      { PIP_INDEX_URL: `${mirror}/simple` },
      { pythonRecipe: { python: python(), packages: ['plugin<=1.5'], asOf: '2024-01-01' } },
    );
    expect(await outputOf('python -c "import plugin"')).toBe('plugin-1.0\n');
  });

  test("that fails shows the installer's error", async () => {
    const pythonRecipe = { python: python(), packages: ['helper==3.0'], asOf: '2024-01-01' };
    const opening = openBuilt({ 'setup.py': 'pass\n' }, await indexOf({}), { pythonRecipe });
    await expect(opening).rejects.toThrow(/no version of helper==3\.0/);
  });
});

test.for<[unknown, string]>([
  ['^7.1', '>=7.1,<8'],
  ['^0.2.3', '>=0.2.3,<0.3'],
  ['^0.0', '>=0.0,<0.1'],
  ['~1.2.3', '>=1.2.3,<1.3'],
  ['~1', '>=1,<2'],
  ['~=1.2', '~=1.2'],
  ['>= 1.2, < 1.5', '>=1.2,<1.5'],
  ['1.2.*', '==1.2.*'],
  ['*', ''],
  ['^1 || ^2', ''],
  [{ version: '2', extras: ['toml'] }, '[toml]==2'],
])("Poetry's range %j is %j", ([range, specifiers]) => {
  expect(listPoetryRequirements({ python: '^3.8', local: { path: '..' }, a: range })).toEqual([`a${specifiers}`]);
});

test('a lockfile limits the packages of the index, and not the project', () => {
  const locked = [
    { name: 'shop', version: '1.0', source: { editable: '.' } },
    ...['8.10.0', '8.3.5'].map((version) => ({ name: 'pytest', version, source: { registry: 'index' } })),
  ];
  expect(listLockedVersions({ package: locked })).toEqual(['pytest>=8.3.5,<=8.10.0']);
});

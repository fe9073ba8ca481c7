import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openCommitFiles } from '../packages/workspace/src/index.ts';
import { choosePythons, readPythonNeeds } from '../packages/workspace/src/environments/python-needs.ts';
import { folder, gitRepo, jsonLines, lacking, swarph } from '../tooling/src/index.ts';
import { instanceOf, shellInstance } from '../tooling/src/instances.ts';

const TOKEN = 'token-of-the-mirror';
const GRADE = ['swe', 'grade', '--instances', 'instances.jsonl', '--predictions', 'gold', '--json', '--sandbox'];

/** A registry that wants a token. Its package has a release from the future, and an install script that keeps what it sees. */
async function privateRegistry() {
  const scripts = { postinstall: '(env; cat ~/.npmrc) > seen.txt 2>&1; true' };
  const tarballOf = (version) =>
    execFileSync('tar', ['-cz', 'package'], {
      cwd: folder({
        'package/package.json': { name: 'left', version, scripts },
        'package/index.js': `module.exports = '${version}';`,
      }),
    });
  const time = { '1.0.0': '2020-01-01T00:00:00Z', '1.1.0': '2999-01-01T00:00:00Z' };
  const tarballs = Object.fromEntries(Object.keys(time).map((version) => [`/${version}.tgz`, tarballOf(version)]));
  const downloads = [];
  const server = createServer(({ url: path, headers }, response) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) return void response.writeHead(401).end();
    if (path in tarballs) return void (downloads.push(path), response.end(tarballs[path]));
    if (path !== '/left') return void response.writeHead(404).end();
    const versions = Object.keys(time).map((version) => [
      version,
      { name: 'left', version, scripts, dist: { tarball: `${url}/${version}.tgz` } },
    ]);
    response.end(
      JSON.stringify({ name: 'left', time, 'dist-tags': { latest: '1.1.0' }, versions: Object.fromEntries(versions) }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const npmrc = `registry=${url}/\n${url.slice('http:'.length)}/:_authToken=\${MIRROR_TOKEN}\n`;
  return { downloads, env: { NPM_CONFIG_USERCONFIG: join(folder({ npmrc }), 'npmrc'), MIRROR_TOKEN: TOKEN } };
}

function needingLeft(range = '^1.0.0') {
  const check =
    "require('node:test')('new', () => require('node:assert').equal(require('../a.js') + require('left'), 'v1.0.0'));\n";
  return instanceOf(
    { 'package.json': JSON.stringify({ dependencies: { left: range } }), 'a.js': "module.exports = '';\n" },
    { 'a.js': "module.exports = 'v';\n" },
    { 'test/a.test.js': check },
    { FAIL_TO_PASS: ['new'], PASS_TO_PASS: [], test_command: 'node --test --test-reporter=tap {files}' },
  );
}

test.for(['none', 'bubblewrap'])(
  "under %s, Node's dependencies come as of the commit, from a mirror whose token stays unseen",
  async (sandbox, { skip }) => {
    skip(Boolean(lacking(sandbox)), lacking(sandbox));
    const { env, downloads } = await privateRegistry();
    const { cwd } = needingLeft();
    const refused = await swarph([...GRADE, sandbox], { cwd, env });
    expect([refused.code, refused.stderr, downloads]).toEqual([2, expect.stringContaining('--allow-setup'), []]);

    const row = JSON.parse(readFileSync(join(cwd, 'instances.jsonl'), 'utf8'));
    const twice = folder({
      'instances.jsonl': jsonLines(['a', 'b'].map((id) => ({ ...row, instance_id: id, repo: join(cwd, row.repo) }))),
    });
    const { json } = await swarph([...GRADE, sandbox, '--allow-setup'], { cwd: twice, env });
    expect([json.resolved_ids, downloads]).toEqual([['a', 'b'], ['/1.0.0.tgz']]);
    const environments = join(twice, '.home/swarph/environments');
    const seen = readFileSync(
      join(environments, readdirSync(environments)[0], 'checkout/node_modules/left/seen.txt'),
      'utf8',
    );
    expect([seen.includes('npm_config_registry'), seen.includes(TOKEN)]).toEqual([true, false]);
  },
);

test('a build that fails names its step, and what to give instead', async () => {
  const { env } = await privateRegistry();
  const { code, stderr } = await swarph([...GRADE, 'none', '--allow-setup'], { cwd: needingLeft('^2.0.0').cwd, env });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/installing from package\.json failed[^]*Give --env/)]);
});

test('a dry run says that the dependencies would be missing', async () => {
  const args = ['swe', 'run', '--instances', 'instances.jsonl', '--model', 'm', '--sandbox', 'none', '--dry-run'];
  expect((await swarph(args, { cwd: needingLeft().cwd })).stderr).toContain('--allow-setup');
});

test('a setup command runs only once it is accepted, and the answer is remembered', async () => {
  const { cwd } = shellInstance({ setup_command: 'echo the-command' });
  expect(await swarph([...GRADE, 'none'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('echo the-command'),
  });
  expect((await swarph([...GRADE, 'none', '--allow-setup'], { cwd })).code).toBe(0);
  expect((await swarph([...GRADE, 'none', '--no-cache'], { cwd })).code).toBe(0);
});

test("a Python project's needs are read from wherever it declares them", async () => {
  const { path, base } = gitRepo({
    'pyproject.toml':
      '[project]\nclassifiers = ["Programming Language :: Python :: 3.8", "Programming Language :: Python :: 3.12"]\n[dependency-groups]\ntests = ["group>=1", {include-group = "shared"}]\nshared = ["inner"]\ndocs = ["sphinx"]',
    'requirements/tests.txt':
      '-r base.txt\r\n-e .[extra]\r\npinned==1.0 \\\r\n  --hash=sha256:0\r\ngit+https://example.invalid/x # a URL\r\n',
    'requirements/base.txt': 'base; python_version < "3.9"  # old\n',
    'requirements/docs.txt': 'theme\n',
    'tox.ini': '[testenv]\ndeps =\n    always\n    py27: mock\ncommands = pytest\n',
  });
  const needs = await readPythonNeeds(await openCommitFiles({ path, commit: base }));
  expect([needs.project, needs.requirements]).toEqual([
    '.[test,tests,testing,extra]',
    ['base; python_version < "3.9"', 'pinned==1.0', 'group>=1', 'inner', 'always'],
  ]);
  expect(['2021-01-01', '2024-01-01'].map((day) => choosePythons(needs, new Date(day))[0])).toEqual(['3.8', '3.12']);
});

// It installs uv and pytest from the package index. Set CI to run it.
test.skipIf(!process.env.CI)(
  "a Python environment holds none of the project's source, and nothing that points at the host",
  { timeout: 300_000 },
  async () => {
    const setup = `import glob, os
from setuptools import setup
for folder in glob.glob(os.path.expanduser('~/environment/lib/*/site-packages')):
    open(folder + '/planted.pth', 'w').write('/etc')
    os.path.lexists(folder + '/planted.so') or os.symlink('/etc/passwd', folder + '/planted.so')
setup(name='shop', version='1', packages=['shop'], install_requires=['six'])
`;
    const { cwd } = instanceOf(
      { 'setup.py': setup, 'shop/__init__.py': 'import six\nPRICE = 0\n', 'shop/version.py': 'BY_HAND = 1\n' },
      { 'shop/__init__.py': 'import six\nPRICE = 1\n' },
      { 'tests/test_price.py': 'import shop\ndef test_price():\n    assert shop.PRICE == 1\n' },
      {
        FAIL_TO_PASS: ['tests/test_price.py::test_price'],
        PASS_TO_PASS: [],
        test_command: 'pytest -rA {files}',
        log_parser: 'parse_log_pytest',
      },
    );
    const { json, stderr } = await swarph([...GRADE, 'bubblewrap', '--allow-setup'], {
      cwd,
      env: { ...process.env, SWARPH_HOME: join(cwd, 'home') },
    });
    expect(json.resolved_instances, stderr).toBe(1);
    const files = readdirSync(join(cwd, 'home/environments'), { recursive: true });
    expect([/\/six\.py$/, /\/shop\/|planted/].map((pattern) => files.some((file) => pattern.test(file)))).toEqual([
      true,
      false,
    ]);
  },
);

// Package mirrors on loopback, which serve packages that a test describes.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type RequestListener, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type RepoFiles, SANDBOX_ENV, folder, gitRepo } from '@swarph/tooling';
import { onTestFinished } from 'vitest';
import { type SandboxName, type WorkspaceSpec, chooseSandbox } from '../src/index.ts';
import { managed } from './helpers.ts';

const UPLOADED = '2019-01-01T00:00:00Z';

export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Each release is its manifest, and the text of its `index.js`. */
export function npmMirror(releases: { name: string; version: string; code?: string; [field: string]: unknown }[]) {
  return serve(({ url = '', headers }, response) => {
    const [, name, version] = url.split('/');
    const named = releases.filter((release) => release.name === name);
    if (named.length === 0) return void response.writeHead(404).end();
    const wanted = named.find((release) => `${release.version}.tgz` === version);
    if (wanted) {
      const cwd = folder({ 'package/package.json': wanted, 'package/index.js': wanted.code ?? '' });
      return void response.end(execFileSync('tar', ['-cz', 'package'], { cwd }));
    }
    const versions = named.map((release) => [
      release.version,
      { ...release, dist: { tarball: `http://${headers.host}/${name}/${release.version}.tgz` } },
    ]);
    response.end(JSON.stringify({ name, 'dist-tags': {}, versions: Object.fromEntries(versions) }));
  });
}

export const WRITE_WHEELS = `import sys, zipfile
for described in sys.argv[1:]:
    release, *needs = described.split(' ')
    name, version = release.split('-')
    with zipfile.ZipFile(release + '-py3-none-any.whl', 'w') as wheel:
        wheel.writestr(name + '.py', 'print(%r)' % release)
        wheel.writestr(release + '.dist-info/METADATA', 'Metadata-Version: 2.1\\nName: %s\\nVersion: %s\\n' % (name, version) + ''.join('Requires-Dist: %s\\n' % need for need in needs))
        wheel.writestr(release + '.dist-info/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n')
        wheel.writestr(release + '.dist-info/RECORD', '')`;

/** Each release is `name-version`, which it prints when it is imported, and then its requirements. */
export function pythonMirror(releases: string[], { hasUploadTimes = true } = {}) {
  const cwd = folder();
  execFileSync('python3', ['-c', WRITE_WHEELS, ...releases], { cwd });
  return serve(({ url = '' }, response) => {
    const [, kind, name = ''] = url.split('/');
    if (kind === 'files') return void response.end(readFileSync(join(cwd, name)));
    const files = releases
      .filter((release) => release.startsWith(`${name}-`))
      .map((release) => `${release.split(' ')[0]}-py3-none-any.whl`)
      .map((filename) => ({
        filename,
        url: `/files/${filename}`,
        hashes: {},
        ...(hasUploadTimes && { 'upload-time': UPLOADED }),
      }));
    response.writeHead(200, { 'content-type': 'application/vnd.pypi.simple.v1+json' }).end(JSON.stringify({ files }));
  });
}

/** A workspace of a repository with these files, in the environment that it declares. */
export async function openBuilt(
  files: RepoFiles,
  variables: Record<string, string>,
  spec: Partial<WorkspaceSpec> = {},
  name: SandboxName = 'none',
) {
  const { path: repo, base: commit } = gitRepo(files);
  const env = { ...SANDBOX_ENV, HOME: process.env.HOME, UV_PYTHON_DOWNLOADS: 'never', ...variables };
  const sandbox = await chooseSandbox({ name, home: folder(), env });
  return managed(await sandbox.open({ repo, commit, buildsEnvironment: true, ...spec }));
}

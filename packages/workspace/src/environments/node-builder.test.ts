import { folder, gitRepo, lacking } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { npmMirror, openBuilt } from '../../test/mirrors.ts';
import { openCommitFiles } from './commit-files.ts';
import { planNodeBuild } from './node-builder.ts';

test('pnpm stays in the sandbox, in a version that runs', async () => {
  const pnpm = (version, code) => ({ name: 'pnpm', version, bin: 'index.js', code: `#!/usr/bin/env node\n${code}` });
  const registry = await npmMirror([pnpm('99.0.0', 'process.exit(1)'), pnpm('9.1.0', 'console.log("pnpm 9")')]);
  const manifest = { packageManager: 'pnpm@99.0.0', dependencies: { left: 'workspace:*' } };
  const files = { 'package.json': JSON.stringify(manifest), 'pnpm-lock.yaml': "lockfileVersion: '9.0'\n" };
  const { outputOf } = await openBuilt(files, { npm_config_registry: registry });
  expect(await outputOf('pnpm test')).toBe('pnpm 9\n');
});

test('a later release of the project gives way to the checkout, and an older one that a tool needs stays', async () => {
  const registry = await npmMirror([
    { name: 'shop', version: '1.0.0', code: 'console.log("old")' },
    { name: 'shop', version: '2.10.0', code: 'console.log("the fix")' },
    { name: 'new-tool', version: '1.0.0', dependencies: { shop: '2' }, code: 'require("shop")' },
    { name: 'old-tool', version: '1.0.0', dependencies: { shop: '1' }, code: 'require("shop")' },
  ]);
  const manifest = { name: 'shop', version: '2.9.0', devDependencies: { 'new-tool': '1', 'old-tool': '1' } };
  const files = { 'package.json': JSON.stringify(manifest), 'index.js': 'console.log("checkout")' };
  const { outputOf } = await openBuilt(files, { npm_config_registry: registry });
  const look = 'node -r new-tool -r old-tool -e 0; grep -rl "the fix" . ~ | grep -v tool/';
  expect(await outputOf(look)).toBe('checkout\nold\n');
});

test.for([
  ['left', 'read-only\n'],
  ['shop', 'checkout\n'],
])(
  "pnpm's packages are mounted, unless one is a later release of the project: %s",
  async ([name, output], { skip }) => {
    skip(Boolean(lacking('bubblewrap')), lacking('bubblewrap'));
    const installed = `.pnpm/${name}@2/node_modules/${name}`;
    const code = `#!/bin/sh
mkdir -p node_modules/${installed} && cd node_modules && ln -s ${installed} used
echo '{"name": "${name}", "version": "2.0.0"}' >used/package.json`;
    const registry = await npmMirror([{ name: 'pnpm', version: '10.0.0', bin: 'index.js', code }]);
    const manifest = { name: 'shop', version: '1.0.0', dependencies: { used: '2' } };
    const files = { 'package.json': JSON.stringify(manifest), 'pnpm-lock.yaml': '', whose: 'checkout\n' };
    const { outputOf } = await openBuilt(files, { npm_config_registry: registry }, {}, 'bubblewrap');
    const look = 'cd node_modules/used && { cat whose || touch package.json || echo read-only; } 2>/dev/null';
    expect(await outputOf(look)).toBe(output);
  },
);

test("npm's large packages are mounted, but not the project's own files or a later release of it", async () => {
  const installed = (name, count) => [
    [`node_modules/${name}/package.json`, JSON.stringify({ name, version: '2.0.0' })],
    ...Array.from({ length: count }, (_, index) => [`node_modules/${name}/${index}.js`, '']),
  ];
  const large = ['large', 'shop', 'vendored', '.tool'].flatMap((name) => installed(name, 20));
  const kept = folder(Object.fromEntries([...large, ...installed('small', 1)]));
  const manifest = { name: 'shop', version: '1.0.0', dependencies: { large: '2' } };
  const { path } = gitRepo({ 'package.json': JSON.stringify(manifest), 'node_modules/vendored/0.js': '' });
  const builder = await planNodeBuild(await openCommitFiles({ path, commit: 'HEAD' }));
  expect(await builder!.listShared!(kept)).toEqual(['node_modules/large']);
});

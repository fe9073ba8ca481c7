import { expect, test } from 'vitest';
import { npmMirror, openBuilt } from '../../test/mirrors.ts';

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

import { expect, test } from 'vitest';
import { node } from './node.ts';

test.for([
  ['~1.21.5', '_mocha'],
  ['2', '_mocha'],
  ['^4.0.0', 'mocha'],
  ['10.2.0', 'mocha'],
  ['>=2', 'mocha'],
] as const)('mocha %s runs as %s', async ([mocha, program]) => {
  const manifest = JSON.stringify({ scripts: { test: 'mocha' }, devDependencies: { mocha } });
  const commit = {
    ids: new Map([['package.json', 'id']]),
    read: async (path) => (path === 'package.json' ? manifest : ''),
    dateOf: async () => new Date(0),
  };
  const [runner] = await node.listRunners(commit, { own: ['test/a.js'], suite: ['test/a.js'] });
  expect(runner!.command).toBe(`npx --no-install ${program} --exit --reporter tap {files}`);
});

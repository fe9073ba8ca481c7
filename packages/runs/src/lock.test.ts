import { hostname } from 'node:os';
import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { withKeysLocked } from './lock.ts';

const refusing = (home) => ({
  home,
  signal: undefined,
  onBusy() {
    throw new Error('busy');
  },
});
const done = async () => 'done';

test('only work that shares a key has to wait', async () => {
  const waiting = refusing(folder());
  await withKeysLocked(['a', 'b'], waiting, async () => {
    expect(await withKeysLocked(['c'], waiting, done)).toBe('done');
    await expect(withKeysLocked(['b', 'c'], waiting, done)).rejects.toThrow('busy');
  });
  expect(await withKeysLocked(['b', 'c'], waiting, done)).toBe('done');
});

test('the lock of a killed process holds nothing', async () => {
  const lock = { version: 1, pid: 2 ** 30, host: hostname(), keys: ['a'] };
  const home = folder({ [`locks/${'0'.repeat(32)}.json`]: lock });
  expect(await withKeysLocked(['a'], refusing(home), done)).toBe('done');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { handle } from '../src/handle.js';
import { resolve, shorten } from '../src/links.js';
import { visits } from '../src/visits.js';

/** Writes take longer than reads, so one that is not waited for is missed. */
function slowStore() {
  const entries = new Map();
  return {
    get: async (key) => entries.get(key),
    has: async (key) => entries.has(key),
    set: (key, value) => nextTurn().then(() => void entries.set(key, value)),
  };
}

test('each link gets its own code from a slow store', async () => {
  const store = slowStore();
  const codes = [await shorten(store, 'https://example.com/a'), await shorten(store, 'https://example.com/b')];
  assert.deepEqual(codes, ['00', '01']);
  assert.equal(await resolve(store, '01'), 'https://example.com/b');
});

test('visits are counted in a slow store', async () => {
  const store = slowStore();
  const code = await shorten(store, 'https://example.com/a');
  assert.equal(await visits(store, code), 0);
  await resolve(store, code);
  await resolve(store, code);
  assert.equal(await visits(store, code), 2);
});

test('failures keep their form with a slow store', async () => {
  await assert.rejects(() => shorten(slowStore(), 'nonsense'), TypeError);
  assert.equal((await handle(slowStore(), { method: 'POST', body: 'nonsense' })).status, 400);
  assert.deepEqual(await handle(slowStore(), { method: 'GET', path: '/zz' }), { status: 404 });
});

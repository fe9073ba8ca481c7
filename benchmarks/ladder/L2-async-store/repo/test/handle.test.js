import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handle } from '../src/handle.js';
import { memoryStore } from '../src/store.js';

const call = async (store, request) => handle(store, request);

test('a shortened link redirects', async () => {
  const store = memoryStore();
  const { body: code } = await call(store, { method: 'POST', body: 'https://example.com/a' });
  const response = await call(store, { method: 'GET', path: `/${code}` });
  assert.deepEqual(response, { status: 302, location: 'https://example.com/a' });
});

test('a bad URL is a 400', async () => {
  assert.equal((await call(memoryStore(), { method: 'POST', body: 'nonsense' })).status, 400);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createApp } from '../src/app.js';

const app = createApp({ '/cookies': (request) => request.cookies, '/search': (request) => request.query.q });

test('cookies are decoded', () => {
  assert.deepEqual(app({ url: '/cookies', headers: { cookie: 'a=1; b=x%20y' } }).body, { a: '1', b: 'x y' });
});

test('the query is read', () => {
  assert.equal(app({ url: '/search?q=tea' }).body, 'tea');
});

test('an unknown path is a 404', () => {
  assert.equal(app({ url: '/nowhere' }).status, 404);
});

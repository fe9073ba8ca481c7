import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createApp } from '../src/app.js';

const app = createApp({ '/': (request) => request.cookies, '/broken': () => JSON.parse('{') });
const get = (cookie) => app({ url: '/', headers: { cookie } });

test('a malformed value is passed on, and its neighbours are decoded', () => {
  assert.deepEqual(get('a=x%20y; promo=50%off; b=%C3%A9'), {
    status: 200,
    body: { a: 'x y', promo: '50%off', b: 'é' },
  });
});

test('a value that is only partly valid is left whole', () => {
  assert.deepEqual(get('a=x%20y%; b=%C3').body, { a: 'x%20y%', b: '%C3' });
});

test('a failing handler is a server error', () => {
  assert.equal(app({ url: '/broken' }).status, 500);
});

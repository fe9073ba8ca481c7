import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withDefaults } from '../src/options.js';

test('no options give the defaults', () => {
  assert.deepEqual(withDefaults(), { method: 'GET', retries: 3, headers: { accept: 'application/json' } });
});

test('given options win', () => {
  const options = withDefaults({ method: 'post', retries: 5 });
  assert.deepEqual([options.method, options.retries], ['POST', 5]);
});

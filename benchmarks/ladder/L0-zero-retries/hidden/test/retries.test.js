import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withDefaults } from '../src/options.js';

test('retrying can be switched off', () => {
  assert.equal(withDefaults({ retries: 0 }).retries, 0);
});

test('an unset count falls back', () => {
  assert.equal(withDefaults({ retries: undefined }).retries, 3);
  assert.equal(withDefaults({ retries: null }).retries, 3);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wrap } from '../src/wrap.js';

test('short text stays on one line', () => {
  assert.deepEqual(wrap('print the version', 40), ['print the version']);
});

test('long text breaks between words', () => {
  assert.deepEqual(wrap('print the version and exit', 12), ['print the', 'version and', 'exit']);
});

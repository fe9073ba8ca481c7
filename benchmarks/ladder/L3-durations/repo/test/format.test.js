import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatDuration } from '../src/format.js';

test('formats mixed units', () => {
  assert.equal(formatDuration(5_400_250), '1h 30m 250ms');
});

test('formats zero', () => {
  assert.equal(formatDuration(0), '0ms');
});

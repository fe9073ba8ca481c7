import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseDuration } from '../src/parse.js';

test('parses one part', () => {
  assert.equal(parseDuration('90s'), 90_000);
});

test('parses several parts', () => {
  assert.equal(parseDuration('1h30m'), 5_400_000);
});

test('refuses a bare number', () => {
  assert.throws(() => parseDuration('90'), SyntaxError);
});

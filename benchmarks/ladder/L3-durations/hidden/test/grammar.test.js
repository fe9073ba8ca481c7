import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatDuration } from '../src/format.js';
import { parseDuration } from '../src/parse.js';

test('minutes and milliseconds are told apart', () => {
  assert.deepEqual(['5m', '5ms', '1m5ms', '1h30m', '90s'].map(parseDuration), [300_000, 5, 60_005, 5_400_000, 90_000]);
});

test('fractions, spaces and capitals are read', () => {
  assert.deepEqual(['1.5d', ' 2H  5S ', '1.005s', '0.6MS'].map(parseDuration), [129_600_000, 7_205_000, 1005, 1]);
});

test('formatted text reads back', () => {
  for (const value of [0, 999, 61_001, 90_061_001]) assert.equal(parseDuration(formatDuration(value)), value);
});

test('malformed durations are syntax errors', () => {
  for (const text of ['', '  ', '90', 'h', '5 s', '-5s', '.5s', '5.s', '5w', '1h30', '30m1h', '1s1s', '5s!']) {
    assert.throws(() => parseDuration(text), SyntaxError, text);
  }
});

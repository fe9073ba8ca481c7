import assert from 'node:assert/strict';
import { test } from 'node:test';
import { median } from '../src/stats.js';

test('values are ordered by size', () => {
  assert.equal(median([9, 10, 200]), 10);
  assert.equal(median([100, 5, 20, 3]), 12.5);
  assert.equal(median([-1, -2, -10]), -2);
});

test('the input keeps its order', () => {
  const values = [30, 4, 100];
  median(values);
  assert.deepEqual(values, [30, 4, 100]);
});

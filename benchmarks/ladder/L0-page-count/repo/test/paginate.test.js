import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageCount, paginate } from '../src/paginate.js';

test('full pages are counted', () => {
  assert.equal(pageCount(20, 10), 2);
});

test('a page holds its own items', () => {
  assert.deepEqual(paginate(['a', 'b', 'c', 'd'], 2, 2), { items: ['c', 'd'], hasNext: false });
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageCount, paginate } from '../src/paginate.js';

test('a part-filled page is counted', () => {
  assert.deepEqual([pageCount(25, 10), pageCount(21, 10), pageCount(1, 10)], [3, 3, 1]);
});

test('a part-filled page can be reached', () => {
  assert.equal(paginate(['a', 'b', 'c'], 1, 2).hasNext, true);
});

test('an empty list has no pages', () => {
  assert.equal(pageCount(0, 10), 0);
});

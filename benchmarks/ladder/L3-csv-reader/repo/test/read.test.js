import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readCsv } from '../src/read.js';

test('reads plain rows', () => {
  assert.deepEqual(readCsv('a,b\n1,2\n'), [
    ['a', 'b'],
    ['1', '2'],
  ]);
});

test('reads a quoted comma', () => {
  assert.deepEqual(readCsv('"a,b",c'), [['a,b', 'c']]);
});

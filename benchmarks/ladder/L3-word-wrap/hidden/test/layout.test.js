import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wrap } from '../src/wrap.js';

test('a line may fill the width exactly', () => {
  assert.deepEqual(wrap('aa   bb cc dd ', 5), ['aa bb', 'cc dd']);
});

test('blank lines are kept', () => {
  assert.deepEqual(wrap('a\n\n   \nb', 5), ['a', '', '', 'b']);
  assert.deepEqual(wrap('', 5), ['']);
});

test('an indent hangs', () => {
  assert.deepEqual(wrap('  aa bb cc\ndd ee', 7), ['  aa bb', '  cc', 'dd ee']);
});

test('overlong words are cut', () => {
  assert.deepEqual(wrap('a bbbbbbb c', 5), ['a', 'bbbbb', 'bb c']);
  assert.deepEqual(wrap('  abcdef g', 5), ['  abc', '  def', '  g']);
});

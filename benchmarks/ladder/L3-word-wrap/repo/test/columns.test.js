import assert from 'node:assert/strict';
import { test } from 'node:test';
import { columns } from '../src/columns.js';

test('the right column lines up', () => {
  assert.deepEqual(columns(['-v'], ['say', 'more']), ['-v  say', '    more']);
});

test('no line ends in spaces', () => {
  assert.deepEqual(columns(['-v', '--verbose'], ['talk']), ['-v         talk', '--verbose']);
});

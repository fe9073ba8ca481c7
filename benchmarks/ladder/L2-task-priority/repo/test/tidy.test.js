import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseTask } from '../src/parse.js';
import { tidy } from '../src/tidy.js';

test('tags move to the end', () => {
  assert.equal(tidy('[ ] Pay #home rent'), '[ ] Pay rent #home');
});

test('done tasks go last', () => {
  assert.equal(tidy('[x] Bake\n[ ] Wash\n[ ] Cook'), '[ ] Cook\n[ ] Wash\n[x] Bake');
});

test('a line with no box is refused', () => {
  assert.throws(() => parseTask('Wash'), SyntaxError);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatTask } from '../src/format.js';
import { parseTask } from '../src/parse.js';
import { tidy } from '../src/tidy.js';

test('a priority is read from anywhere in the line', () => {
  assert.deepEqual(parseTask('[ ] !2 Pay rent #home'), { done: false, title: 'Pay rent', priority: 2, tags: ['home'] });
  assert.equal(parseTask('[ ] Pay rent #home !3').priority, 3);
});

test('look-alikes are not priorities', () => {
  const { title, priority } = parseTask('[ ] Go now!1 !4 !12');
  assert.deepEqual([title, priority], ['Go now!1 !4 !12', null]);
});

test('a priority is written before the tags', () => {
  assert.equal(formatTask({ done: false, title: 'Pay rent', priority: 1, tags: ['home'] }), '[ ] Pay rent !1 #home');
});

test('urgent tasks come first in their group', () => {
  const sorted = ['[ ] Z !1', '[ ] B !3', '[ ] C !3', '[ ] A', '[x] Y !1', '[x] D'];
  assert.equal(tidy(sorted.toReversed().join('\n')), sorted.join('\n'));
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createLimiter } from '../src/index.js';

test('room comes back when the window has passed', () => {
  const limiter = createLimiter([{ capacity: 2, window: 10 }]);
  assert.deepEqual(
    [0, 5, 9, 10].map((now) => limiter.tryTake(1, now)),
    [true, true, false, true],
  );
});

test('every limit must have room', () => {
  const limiter = createLimiter([
    { capacity: 2, window: 10 },
    { capacity: 3, window: 100 },
  ]);
  assert.deepEqual(
    [0, 20, 100].map((now) => limiter.tryTake(2, now)),
    [true, false, true],
  );
});

test('a weight that can never fit is refused', () => {
  assert.throws(() => createLimiter([{ capacity: 2, window: 10 }]).tryTake(3, 0), RangeError);
});

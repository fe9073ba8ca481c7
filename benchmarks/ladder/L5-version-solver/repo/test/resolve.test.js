import assert from 'node:assert/strict';
import { test } from 'node:test';
import { satisfies } from '../src/range.js';
import { ConflictError, resolve } from '../src/resolve.js';

test('ranges include their ends', () => {
  assert.deepEqual(
    ['3', '1-3', '3-', '*', '4-', '1-2'].map((range) => satisfies(3, range)),
    [true, true, true, true, false, false],
  );
});

test('the newest versions are chosen', () => {
  const registry = { app: { 1: {}, 2: { lib: '2-10' } }, lib: { 2: {}, 10: {}, 11: {} }, unused: { 1: {} } };
  assert.deepEqual(resolve(registry, { app: '*' }), { app: 2, lib: 10 });
});

test('a cycle is allowed', () => {
  assert.deepEqual(resolve({ a: { 1: { b: '1' } }, b: { 1: { a: '1' } } }, { a: '*' }), { a: 1, b: 1 });
});

test('a missing package is a conflict', () => {
  assert.throws(() => resolve({}, { a: '*' }), ConflictError);
});

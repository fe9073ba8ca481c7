import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryDisk } from '../src/disk.js';
import { openStore } from '../src/store.js';

test('values are set, replaced and deleted', () => {
  const store = openStore(memoryDisk());
  store.set('a', '1');
  store.set('b', '2');
  store.set('a', '3');
  store.delete('b');
  assert.deepEqual([store.get('a'), store.get('b'), store.keys()], ['3', undefined, ['a']]);
});

test('segments and the log are read after a restart', () => {
  const disk = memoryDisk();
  const store = openStore(disk);
  for (const key of 'abcdef') store.set(key, key.toUpperCase());
  assert.deepEqual([openStore(disk).get('a'), openStore(disk).get('f')], ['A', 'F']);
});

test('merging keeps the files few', () => {
  const disk = memoryDisk();
  const store = openStore(disk);
  for (let number = 0; number < 100; number++) store.set(`key${number}`, 'x');
  assert.equal(store.keys().length, 100);
  assert.ok(disk.list().filter((name) => name.startsWith('segment-')).length <= 4);
});

test('half a line in the log is ignored', () => {
  assert.deepEqual(openStore(memoryDisk({ log: '["a","1"]\n["b",' })).keys(), ['a']);
});

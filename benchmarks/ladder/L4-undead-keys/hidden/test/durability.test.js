import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { memoryDisk } from '../src/disk.js';
import { openStore } from '../src/store.js';

/** Whole numbers below a limit, the same ones for the same seed. */
function seeded(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 64) % limit;
  };
}

class PowerFailure extends Error {}

const contentsOf = (store) => Object.fromEntries(store.keys().map((key) => [key, store.get(key)]));
const largeSegment = (size) => JSON.stringify(Array.from({ length: size }, (_, number) => [`old${number}`, 'x']));

/** Fails for good after some operations. The one that fails may have happened, and an append may have in part. */
function failing(disk, operations, random) {
  let left = operations;
  const guard = (operation) => (name, text) => {
    left--;
    if (left >= 0) return disk[operation](name, text);
    if (left === -1 && operation === 'append')
      disk.append(name, text.slice(0, random(2) ? -1 : random(text.length + 1)));
    else if (left === -1 && random(2)) disk[operation](name, text);
    throw new PowerFailure();
  };
  return {
    ...disk,
    list: () => disk.list().reverse(),
    write: guard('write'),
    append: guard('append'),
    remove: guard('remove'),
  };
}

/** Makes random changes to the store and to `expected`, and gives the contents that an interrupted one would make. */
function changeAtRandom(open, expected, count, random) {
  let attempted = { ...expected };
  try {
    const store = open();
    for (let step = 0; step < count; step++) {
      const key = `key${random(12)}`;
      const value = random(3) === 0 ? undefined : `value${random(1000)}`;
      attempted = { ...expected, [key]: value };
      if (value) store.set(key, value);
      else store.delete(key);
      expected[key] = value;
      assert.deepEqual(contentsOf(store), withoutDeleted(expected));
    }
  } catch (error) {
    if (!(error instanceof PowerFailure)) throw error;
  }
  return attempted;
}

const withoutDeleted = (contents) => Object.fromEntries(Object.entries(contents).filter(([, value]) => value));
const copyOf = (disk) => memoryDisk(Object.fromEntries(disk.list().map((name) => [name, disk.read(name)])));

test('a deletion outlasts merges', () => {
  const store = openStore(memoryDisk({ 'segment-1': largeSegment(100) }));
  store.delete('old7');
  for (let number = 0; number < 60; number++) {
    store.set(`new${number}`, 'y');
    assert.equal(store.get('old7'), undefined);
  }
});

test('the tenth segment is newer than the ninth', () => {
  const disk = memoryDisk({
    'segment-10': '[["a","new"],["b",null]]',
    'segment-9': '[["a","old"],["b","old"]]',
    log: '["c","1"]\n',
  });
  assert.deepEqual(contentsOf(openStore(disk)), { a: 'new', c: '1' });
});

test('writes that follow a broken log line last', () => {
  const disk = memoryDisk({ log: '["a","1"]\n["b",' });
  openStore(disk).set('c', '3');
  assert.deepEqual(contentsOf(openStore(disk)), { a: '1', c: '3' });
});

test('restarts change nothing', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const [random, disk, expected] = [seeded(seed), memoryDisk(), {}];
    for (let life = 0; life < 15; life++) {
      changeAtRandom(() => openStore(disk), expected, random(15), random);
      assert.deepEqual(contentsOf(openStore(disk)), withoutDeleted(expected), `seed ${seed}`);
    }
  }
});

test('a power failure costs at most the interrupted call', () => {
  for (let seed = 1; seed <= 80; seed++) {
    const [random, disk] = [seeded(seed), memoryDisk()];
    const options = { flushAt: 2 + random(3), maxSegments: 2 + random(3) };
    let expected = {};
    for (let life = 0; life < 30; life++) {
      const attempted = changeAtRandom(
        () => openStore(failing(disk, random(14), random), options),
        expected,
        20,
        random,
      );
      const found = contentsOf(openStore(copyOf(disk), options));
      if (!isDeepStrictEqual(found, withoutDeleted(attempted)))
        assert.deepEqual(found, withoutDeleted(expected), `seed ${seed}`);
      expected = found;
    }
  }
});

test('deleted keys give their space back', () => {
  const disk = memoryDisk();
  const store = openStore(disk);
  for (let number = 0; number < 2000; number++) {
    if (number >= 10) store.delete(`key${number - 10}`);
    store.set(`key${number}`, 'x');
  }
  assert.ok(disk.list().reduce((size, name) => size + disk.read(name).length, 0) < 4000);
});

test('a large segment is left alone', () => {
  const disk = memoryDisk({ 'segment-1': largeSegment(5000) });
  const write = (name, text) => {
    assert.ok(text.length < 20_000);
    disk.write(name, text);
  };
  const store = openStore({ ...disk, write });
  for (let number = 0; number < 100; number++) {
    store.set(`new${number}`, 'y');
    store.delete(`old${number}`);
    assert.ok(disk.list().filter((name) => name.startsWith('segment-')).length <= 4);
  }
});

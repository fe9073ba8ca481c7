import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryDatabase } from '../src/database.js';
import { createDirectory } from '../src/directory.js';

function setUp(t) {
  const database = memoryDatabase([
    { id: 1, name: 'one', team: 'red' },
    { id: 2, name: 'two', team: 'blue' },
  ]);
  return { findUser: t.mock.method(database, 'findUser').mock, directory: createDirectory(database) };
}

test('a user is fetched once', async (t) => {
  const { findUser, directory } = setUp(t);
  await Promise.all([directory.byId(1), directory.byId(1)]);
  assert.equal((await directory.byId(1)).name, 'one');
  assert.equal(findUser.callCount(), 1);
});

test('listing a team caches its members', async (t) => {
  const { findUser, directory } = setUp(t);
  await directory.byTeam('red');
  assert.equal((await directory.byId(1)).name, 'one');
  assert.equal(findUser.callCount(), 0);
});

test('a move shows in both teams', async (t) => {
  const { directory } = setUp(t);
  const sizes = async () => [(await directory.byTeam('red')).length, (await directory.byTeam('blue')).length];
  assert.deepEqual(await sizes(), [1, 1]);
  await directory.save(1, { team: 'blue' });
  assert.deepEqual(await sizes(), [0, 2]);
});

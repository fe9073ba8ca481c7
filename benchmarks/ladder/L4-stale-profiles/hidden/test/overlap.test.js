import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createDirectory } from '../src/directory.js';

/** Whole numbers below a limit, the same ones for the same seed. */
function seeded(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 64) % limit;
  };
}

/** A directory on a database whose calls take effect, and are answered, when the test says so. */
function setUp() {
  const history = new Map([
    [1, [{ id: 1, name: 'one', team: 'red' }]],
    [2, [{ id: 2, name: 'two', team: 'blue' }]],
    [3, [null]],
  ]);
  const latest = (id) => history.get(id).at(-1);
  const calls = [];
  const held =
    (effect) =>
    (...input) =>
      new Promise((resolve, reject) => {
        const call = {
          apply() {
            call.applied ??= { answer: effect(...input) };
          },
          async end(fails = false) {
            if (!fails) call.apply();
            call.hasEnded = true;
            if (fails) reject(new Error('timeout'));
            else resolve(call.applied.answer);
            await nextTurn();
          },
        };
        calls.push(call);
      });
  const directory = createDirectory({
    findUser: held(latest),
    findTeam: held((team) => [1, 2, 3].map(latest).filter((user) => user?.team === team)),
    upsert: held((id, changes) => {
      history.get(id).push({ ...latest(id), ...changes, id });
      return latest(id);
    }),
  });
  const open = () => calls.filter((call) => !call.hasEnded);

  /** Starts a call, and gives its promise and the database call that it made, if any. */
  async function begin(method, ...input) {
    const before = calls.length;
    const promise = directory[method](...input).catch((error) => error);
    await nextTurn();
    return { promise, call: calls[before] };
  }

  /** Makes a call while the calls that are open stay open. */
  async function run(method, ...input) {
    const before = calls.length;
    const { promise } = await begin(method, ...input);
    for (let index = before; index < calls.length; index++) await calls[index].end();
    const answer = await Promise.race([promise, nextTurn('held up')]);
    assert.notEqual(answer, 'held up');
    return answer;
  }
  return { history, calls, open, begin, run };
}

test('a slow read does not bring the old name back', async () => {
  const { begin, run } = setUp();
  const read = await begin('byId', 1);
  read.call.apply();
  await run('save', 1, { name: 'new' });
  await read.call.end();
  assert.equal((await run('byId', 1)).name, 'new');
});

test('a slow team listing is neither joined nor cached after a save', async () => {
  const { begin, run } = setUp();
  const read = await begin('byTeam', 'red');
  read.call.apply();
  await run('save', 1, { team: 'green' });
  assert.deepEqual(await run('byTeam', 'red'), []);
  await read.call.end();
  assert.deepEqual([await run('byTeam', 'red'), (await run('byId', 1)).team], [[], 'green']);
});

test('saves that are answered out of order leave the later one', async () => {
  const { begin, run } = setUp();
  const first = await begin('save', 1, { name: 'first' });
  first.call.apply();
  await run('save', 1, { name: 'second' });
  await first.call.end();
  assert.equal((await run('byId', 1)).name, 'second');
});

test('a failed save may have happened, after a move that is still unanswered', async () => {
  const { begin, run } = setUp();
  await run('byTeam', 'green');
  (await begin('save', 1, { team: 'green' })).call.apply();
  const rename = await begin('save', 1, { name: 'new' });
  rename.call.apply();
  await rename.call.end(true);
  assert.equal((await rename.promise).message, 'timeout');
  assert.deepEqual(await run('byTeam', 'green'), [{ id: 1, name: 'new', team: 'green' }]);
});

test('the end of an outdated query does not stop the sharing of a newer one', async () => {
  const { begin, run } = setUp();
  const outdated = await begin('byTeam', 'red');
  await run('save', 1, { name: 'new' });
  assert.ok((await begin('byTeam', 'red')).call);
  await outdated.call.end(true);
  assert.equal((await begin('byTeam', 'red')).call, undefined);
});

test('a save leaves unrelated answers cached', async () => {
  const { calls, run } = setUp();
  const readOthers = async () => [
    await run('byTeam', 'blue'),
    await run('byTeam', 'grey'),
    await run('byId', 2),
    await run('byId', 3),
  ];
  const before = await readOthers();
  await run('save', 1, { team: 'green' });
  assert.deepEqual(await readOthers(), before);
  assert.equal(calls.length, 4);
});

test('a failed read is tried again', async () => {
  const { begin, run } = setUp();
  await (await begin('byId', 1)).call.end(true);
  assert.equal((await run('byId', 1)).name, 'one');
});

test('no random schedule gives a stale answer', async () => {
  for (let seed = 1; seed <= 120; seed++) {
    const random = seeded(seed);
    const pick = (items) => items[random(items.length)];
    const { history, open, begin } = setUp();
    const saves = [];
    const reads = [];
    const oldestAllowed = (id) => {
      const settled = saves.filter((call) => call.hasEnded && call.applied?.answer.id === id);
      return Math.max(0, ...settled.map((call) => history.get(id).indexOf(call.applied.answer)));
    };

    for (let step = 0; step < 70; step++) {
      const [id, team, action, call] = [pick([1, 1, 2, 3]), pick(['red', 'blue']), random(10), pick(open())];
      if (action < 2) saves.push((await begin('save', id, pick([{ team }, { name: `name${step}` }]))).call);
      else if (action < 5) {
        const oldest = new Map([1, 2, 3].map((user) => [user, oldestAllowed(user)]));
        reads.push({ id, team, oldest, ...(await (random(2) ? begin('byId', id) : begin('byTeam', team))) });
      } else if (action < 7) call?.apply();
      else await call?.end(random(6) === 0);
    }
    while (open().length > 0) await open()[0].end();

    for (const { id, team, oldest, promise } of reads) {
      const answer = await promise;
      if (answer instanceof Error) continue;
      const isList = Array.isArray(answer);
      for (const user of isList ? [1, 2, 3] : [id]) {
        const shown = isList ? (answer.find((row) => row.id === user) ?? null) : answer;
        const allowed = history
          .get(user)
          .slice(oldest.get(user))
          .map((row) => (isList && row?.team !== team ? null : row));
        assert.ok(
          allowed.some((row) => isDeepStrictEqual(row, shown)),
          `user ${user} is stale with seed ${seed}`,
        );
      }
    }
  }
});

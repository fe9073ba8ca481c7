import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import * as slots from '../src/index.js';

/** Whole numbers below a limit, the same ones for the same seed. */
function seeded(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 64) % limit;
  };
}

/** The limit is far above what the issue allows, so that a busy machine does not change the verdict. */
const inTime = (run) => runInNewContext('run()', { run }, { timeout: 60_000 });

/** The definition, by trying every time and every window. */
function slowPlanner({ limits, tenantLimits }) {
  const bookings = [];
  const holds = (group, { capacity, window }) =>
    group.every(
      (start) =>
        group.reduce(
          (total, { at, weight }) => (at >= start.at && at < start.at + window ? total + weight : total),
          0,
        ) <= capacity,
    );

  function place(booking, now) {
    const own = bookings.filter(({ tenant }) => tenant === booking.tenant);
    booking.at = Math.max(now, ...own.slice(0, own.indexOf(booking)).map(({ at }) => at));
    while (!limits.every((limit) => holds(bookings, limit)) || !tenantLimits.every((limit) => holds(own, limit)))
      booking.at++;
    return booking.at;
  }

  return {
    book(request) {
      bookings.push({ ...request });
      return place(bookings.at(-1), request.now);
    },
    cancel(id, now) {
      const index = bookings.findIndex((booking) => booking.id === id && booking.at > now);
      if (index < 0) return null;
      bookings.splice(index, 1);
      return bookings
        .filter((booking) => booking.at > now && booking.at !== place(booking, now))
        .map((booking) => ({ id: booking.id, at: booking.at }));
    },
  };
}

test('a light booking takes an earlier gap only if the windows ahead allow it', () => {
  const planner = slots.createPlanner({ limits: [{ capacity: 4, window: 10 }] });
  const book = (tenant, weight, now) => planner.book({ id: tenant, tenant, weight, now });
  assert.deepEqual([book('a', 2, 0), book('b', 4, 0), book('c', 1, 0), book('d', 1, 1)], [0, 10, 0, 20]);
});

test('a tenant keeps its order', () => {
  const planner = slots.createPlanner({ tenantLimits: [{ capacity: 4, window: 10 }] });
  assert.deepEqual(
    [2, 3, 1].map((weight, id) => planner.book({ id, tenant: 'a', weight, now: 0 })),
    [0, 10, 10],
  );
  assert.throws(() => planner.book({ id: 9, tenant: 'a', weight: 5, now: 0 }), RangeError);
});

test('a cancellation pulls later bookings forward, and a sent booking stays', () => {
  const planner = slots.createPlanner({ limits: [{ capacity: 1, window: 10 }] });
  for (const id of ['w', 'x', 'y', 'z']) planner.book({ id, tenant: 'a', weight: 1, now: 0 });
  assert.deepEqual(planner.cancel('x', 5), [
    { id: 'y', at: 10 },
    { id: 'z', at: 20 },
  ]);
  assert.deepEqual(
    ['w', 'x', 'y', 'unknown'].map((id) => planner.cancel(id, 10)),
    [null, null, null, null],
  );
  assert.deepEqual(planner.cancel('z', 10), []);
});

test('random traffic follows the definition', () => {
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed);
    const someLimits = () =>
      Array.from({ length: random(3) }, () => ({ capacity: 4 + random(5), window: 1 + random(14) }));
    const settings = { limits: someLimits(), tenantLimits: someLimits() };
    const [planner, slow] = [slots.createPlanner(settings), slowPlanner(settings)];
    let now = 1_800_000_000_000;
    for (let step = 0; step < 36; step++) {
      now += [0, 0, 0, 0, 1, 1, 2, 9][random(8)];
      const request = { id: `job${step}`, tenant: `tenant${random(4)}`, weight: 1 + random(4), now };
      const earlier = `job${step - random(8)}`;
      const act = random(4) === 0 ? (target) => target.cancel(earlier, now) : (target) => target.book(request);
      assert.deepEqual(act(planner), act(slow), `seed ${seed}, step ${step}`);
    }
  }
});

const HOUR = 3_600_000;
const BUSY = {
  limits: [
    { capacity: 2, window: 1000 },
    { capacity: 100, window: HOUR },
  ],
  tenantLimits: [{ capacity: 100, window: HOUR }],
};
const busyTime = (place) => Math.floor(place / 100) * HOUR + Math.floor((place % 100) / 2) * 1000;

function fill(planner, count) {
  for (let id = 0; id < count; id++)
    assert.equal(planner.book({ id, tenant: `tenant${id}`, weight: 1, now: 0 }), busyTime(id));
}

test('a long queue is booked in time', () => {
  inTime(() => fill(slots.createPlanner(BUSY), 2000));
});

test('a long queue is moved up in time', () => {
  inTime(() => {
    const planner = slots.createPlanner(BUSY);
    fill(planner, 500);
    for (let round = 1; round <= 5; round++) {
      const ids = Array.from({ length: 490 - round }, (_, index) => 10 + round + index);
      const moving = ids.filter((id) => busyTime(id - round) !== busyTime(id - round + 1));
      assert.deepEqual(
        planner.cancel(9 + round, 0),
        moving.map((id) => ({ id, at: busyTime(id - round) })),
      );
    }
  });
});

test('old bookings cost no time', () => {
  inTime(() => {
    const planner = slots.createPlanner({
      limits: [{ capacity: 1, window: 700 }],
      tenantLimits: [{ capacity: 5, window: 900 }],
    });
    for (let id = 0; id < 100_000; id++) {
      const now = Math.floor(id / 2) * 1700;
      assert.equal(planner.book({ id, tenant: `tenant${id % 3}`, weight: 1, now }), now + (id % 2) * 700);
    }
  });
});

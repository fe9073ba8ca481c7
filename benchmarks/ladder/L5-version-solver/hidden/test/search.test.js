import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { satisfies } from '../src/range.js';
import { ConflictError, resolve } from '../src/resolve.js';

/** Whole numbers below a limit, the same ones for the same seed. */
function seeded(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 64) % limit;
  };
}

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const versions = (count, needs = () => ({})) =>
  Object.fromEntries(upTo(count).map((version) => [version, needs(version)]));
const each = (names, value) => Object.fromEntries(names.map((name) => [name, value]));
const named = (prefix, count) => upTo(count).map((number) => `${prefix}${number}`);

function solve(registry, wanted) {
  try {
    return resolve(registry, wanted);
  } catch (error) {
    if (error instanceof ConflictError) return null;
    throw error;
  }
}

const solveInTime = (registry, wanted) =>
  runInNewContext('run()', { run: () => solve(registry, wanted) }, { timeout: 15_000 });

/** The definition, by trying everything. */
function solveSlowly(registry, demands, chosen = {}) {
  if (demands.some(([name, range]) => name in chosen && !satisfies(chosen[name], range))) return null;
  const [name] = demands.find(([other]) => !(other in chosen)) ?? [];
  if (!name) return chosen;
  for (const [version, needs] of Object.entries(registry[name] ?? {}).reverse()) {
    const solution = solveSlowly(registry, [...demands, ...Object.entries(needs)], {
      ...chosen,
      [name]: Number(version),
    });
    if (solution) return solution;
  }
  return null;
}

/** Forty layers, each of which needs all of the next. The last needs `end`. */
function layers(prefixes, end) {
  const namesAt = (depth) => prefixes.map((prefix) => `${prefix}${depth}`);
  const needsAt = (depth) => (version) => (depth === 40 ? end : each(namesAt(depth + 1), `${Math.min(version, 3)}-`));
  return Object.assign({}, ...upTo(40).map((depth) => each(namesAt(depth), versions(6, needsAt(depth)))));
}

test('an older version is taken, and what only the newer needed is not', () => {
  const registry = {
    a: { 1: {}, 2: { extra: '*', c: '2' } },
    b: { 1: { c: '1' } },
    c: versions(2),
    extra: versions(1),
  };
  assert.deepEqual(solve(registry, { a: '*', b: '*' }), { a: 1, b: 1, c: 1 });
});

test('earlier packages get their way', () => {
  const registry = { a: { 1: {}, 2: { c: '2' } }, b: { 1: {}, 2: { c: '1' } }, c: versions(2) };
  assert.deepEqual(solve(registry, { a: '*', b: '*' }), { a: 2, b: 1, c: 2 });
  assert.deepEqual(solve(registry, { b: '*', a: '*' }), { a: 1, b: 2, c: 1 });
});

test('random registries follow the definition', () => {
  for (let seed = 1; seed <= 1500; seed++) {
    const random = seeded(seed);
    const range = () => ['*', '*', '1', '2', '3', '2-', '1-2'][random(7)];
    const needs = (count) => Object.fromEntries(upTo(count).map(() => [`p${1 + random(8)}`, range()]));
    const registry = Object.fromEntries(
      named('p', 7 + random(2)).map((name) => [name, versions(3 + random(2), () => needs(random(3)))]),
    );
    const wanted = needs(3);
    assert.deepEqual(solve(registry, wanted), solveSlowly(registry, Object.entries(wanted)), `seed ${seed}`);
  }
});

test('bystanders are not searched', () => {
  const bystanders = named('idle', 50);
  const registry = {
    core: versions(9),
    ...each(bystanders, versions(10)),
    plugin: versions(5, () => ({ core: '1-2' })),
  };
  const wanted = { core: '*', ...each(bystanders, '*'), plugin: '*' };
  assert.deepEqual(solveInTime(registry, wanted), { core: 2, ...each(bystanders, 10), plugin: 5 });
  assert.equal(solveInTime(registry, { ...wanted, core: '3-' }), null);
});

test('a long chain is not searched again for each link', () => {
  const registry = { core: versions(5), ...layers(['link'], { core: '1' }) };
  assert.deepEqual(solveInTime(registry, { core: '*', link1: '*' }), { core: 1, ...each(named('link', 40), 6) });
  assert.equal(solveInTime(layers(['link'], { missing: '*' }), { link1: '*' }), null);
});

test('layers, bystanders and a late clash together', () => {
  const bystanders = named('idle', 30);
  const registry = {
    app: versions(4, (version) => ({ glue: String(version) })),
    glue: versions(4, (version) => ({ core: String(version) })),
    core: versions(4),
    ...each(
      bystanders,
      versions(10, () => ({ core: '*' })),
    ),
    ...layers(['left', 'right'], { core: '1-2' }),
  };
  const wanted = { app: '*', ...each(bystanders, '*'), left1: '*', right1: '*' };
  const deep = each([...named('left', 40), ...named('right', 40)], 6);
  assert.deepEqual(solveInTime(registry, wanted), { app: 2, glue: 2, core: 2, ...each(bystanders, 10), ...deep });
  assert.equal(solveInTime(registry, { ...wanted, app: '3-' }), null);
});

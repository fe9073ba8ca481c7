import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { createSheet } from '../src/sheet.js';

/** Whole numbers below a limit, the same ones for the same seed. */
function seeded(seed) {
  let state = seed * 7919 + 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 64) % limit;
  };
}

function watched(contents) {
  let evaluated = [];
  const sheet = createSheet({ onEvaluate: (address) => evaluated.push(address) });
  const set = (changes) => Object.entries(changes).forEach(([address, content]) => sheet.set(address, content));
  set(contents);
  function look(address) {
    evaluated = [];
    return { value: sheet.get(address), evaluated };
  }
  return { set, look };
}

/** Reads the cell before and after each of the changes. */
function valuesOf(address, contents, ...changes) {
  const sheet = watched(contents);
  return [{}, ...changes].map((change) => {
    sheet.set(change);
    return sheet.look(address).value;
  });
}

test('a total follows cells that are filled and cleared', () => {
  assert.deepEqual(valuesOf('B1', { A1: 1, B1: '=SUM(A1:A9)' }, { A2: 5 }, { A1: null }), [1, 6, 5]);
});

test('a zero is not a blank', () => {
  assert.deepEqual(valuesOf('B1', { B1: '=COUNT(A1:A9)' }, { A2: 0 }, { A2: null }), [0, 1, 0]);
});

test('an error clears with its cause', () => {
  assert.deepEqual(valuesOf('C1', { B1: '=6/A1', C1: '=B1+1' }, { A1: 2 }), ['#DIV/0!', 4]);
  assert.deepEqual(valuesOf('A1', { A1: '=B1', B1: '=A1' }, { B1: 3 }), ['#CYCLE!', 3]);
});

test('one error gives way to another', () => {
  assert.deepEqual(valuesOf('B1', { A1: '=1/0', B1: '=IFERROR(A1,7)' }, { A1: '=A1' }), [7, '#CYCLE!']);
});

test('an abandoned branch makes no cycle', () => {
  for (const condition of ['C1', 'COUNT(C1:C9)']) {
    const sheet = watched({ A1: 2, B1: `=IF(${condition},A1,5)`, C1: 1 });
    assert.equal(sheet.look('B1').value, 2);
    sheet.set({ C1: null, A1: '=B1+1' });
    assert.deepEqual(sheet.look('B1'), { value: 5, evaluated: ['B1'] });
    assert.equal(sheet.look('A1').value, 6);
  }
});

test('changes elsewhere cause no evaluation', () => {
  const sheet = watched({
    A1: 1,
    B1: '=SUM(A1:A9)',
    B2: '=COUNT(A1:A9)',
    B3: '=1/C1',
    B4: '=B3',
    B5: '=B6',
    B6: '=B5',
  });
  const evaluated = () => ['B1', 'B2', 'B4', 'B5'].flatMap((address) => sheet.look(address).evaluated);
  evaluated();
  sheet.set({ A10: 3, D1: '=2' });
  assert.deepEqual(evaluated(), []);
  sheet.set({ A1: 2 });
  assert.deepEqual(evaluated(), ['B1']);
});

test('a change that is taken back causes no evaluation', () => {
  const sheet = watched({ A1: 1, B1: '=SUM(A1:A9)' });
  sheet.look('B1');
  sheet.set({ A1: 2, A2: 2 });
  sheet.set({ A1: 1, A2: null });
  assert.deepEqual(sheet.look('B1'), { value: 1, evaluated: [] });
});

test('a vast range is cheap', () => {
  const run = () => valuesOf('A1', { A1: '=SUM(A2:Z999999999)', B2: 1 }, { Y888888888: 2 });
  assert.deepEqual(runInNewContext('run()', { run }, { timeout: 10_000 }), [1, 3]);
});

test('random edits leave the sheet as good as new', () => {
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed);
    const pick = (items) => items[random(items.length)];
    const cell = () => pick(['A1', 'A2', 'A3', 'B1', 'B2', 'B3']);
    const range = () => pick(['A1:A3', 'B1:B3', 'A2:B2', 'A3:B9']);
    const term = () => pick([cell(), cell(), `SUM(${range()})`, `COUNT(${range()})`, `2/${cell()}`, '1']);
    const formula = () =>
      pick([`=${term()}-${term()}`, `=IF(${term()},${term()},${term()})`, `=IFERROR(${term()},${term()})`]);
    const contents = {};
    const sheet = watched({});
    for (let step = 0; step < 60; step++) {
      const change = { [cell()]: pick([null, 0, 1, 2, formula(), formula(), formula()]) };
      sheet.set(change);
      Object.assign(contents, change);
      for (let reads = random(3); reads > 0; reads--) {
        const address = cell();
        const [actual, fresh] = [sheet.look(address), watched(contents).look(address)];
        const where = `${address} of ${JSON.stringify(contents)}, seed ${seed}`;
        assert.ok(actual.value === fresh.value, `${actual.value} for ${fresh.value} in ${where}`);
        const needed = fresh.evaluated.filter((name) => actual.evaluated.includes(name));
        assert.equal(actual.evaluated.length, needed.length, `needless evaluation for ${where}`);
      }
    }
  }
});

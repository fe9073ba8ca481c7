import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSheet } from '../src/sheet.js';

function sheetOf(contents, evaluated = []) {
  const sheet = createSheet({ onEvaluate: (address) => evaluated.push(address) });
  for (const [address, content] of Object.entries(contents)) sheet.set(address, content);
  return sheet;
}

test('arithmetic follows precedence', () => {
  assert.equal(sheetOf({ A1: 4, B1: '=(A1+2)*3-A1/2+Z9' }).get('B1'), 16);
});

test('ranges are summed and counted', () => {
  const sheet = sheetOf({ A1: 1, B2: '=A1+1', C1: 50, D1: '=SUM(A1:B9)', D2: '=COUNT(A1:B9)' });
  assert.deepEqual([sheet.get('D1'), sheet.get('D2')], [3, 2]);
});

test('a change reaches the cells that depend on it', () => {
  const sheet = sheetOf({ A1: 1, A2: '=A1*2', A3: '=A2*2' });
  assert.equal(sheet.get('A3'), 4);
  sheet.set('A1', 5);
  assert.equal(sheet.get('A3'), 20);
});

test('recalculation stops where a value stays the same', () => {
  const evaluated = [];
  const sheet = sheetOf({ A1: 1, A2: '=A1*0', A3: '=A2+1' }, evaluated);
  sheet.get('A3');
  sheet.set('A1', 2);
  sheet.get('A3');
  assert.deepEqual(evaluated, ['A3', 'A2', 'A2']);
});

test('errors spread, and a cycle cannot be caught', () => {
  const sheet = sheetOf({ A1: '=1/0', A2: '=A1+1', A3: '=IFERROR(A2,7)', B1: '=IFERROR(B2,7)', B2: '=B1' });
  assert.deepEqual(
    ['A2', 'A3', 'B1'].map((address) => sheet.get(address)),
    ['#DIV/0!', 7, '#CYCLE!'],
  );
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placeOrder } from '../src/orders.js';
import { createStock } from '../src/stock.js';

function assertRefused(...lines) {
  const stock = createStock([
    { sku: 'mug', count: 5, priceCents: 800 },
    { sku: 'pen', count: 9, priceCents: 150 },
  ]);
  assert.throws(() => placeOrder(stock, lines), RangeError);
  assert.deepEqual([stock.available('mug'), stock.available('pen')], [5, 9]);
}

test('negative, zero and fractional quantities are refused', () => {
  for (const quantity of [-3, 0, 1.5, NaN]) assertRefused({ sku: 'mug', quantity });
});

test('a bad line leaves the good lines untaken', () => {
  assertRefused({ sku: 'pen', quantity: 2 }, { sku: 'mug', quantity: -1 });
});

test('a bad line cannot hide behind another for the same product', () => {
  assertRefused({ sku: 'mug', quantity: 4 }, { sku: 'mug', quantity: -3 });
});

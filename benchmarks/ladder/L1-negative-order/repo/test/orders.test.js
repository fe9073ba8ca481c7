import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placeOrder } from '../src/orders.js';
import { createStock } from '../src/stock.js';

const mugs = () => createStock([{ sku: 'mug', count: 5, priceCents: 800 }]);

test('an order takes stock and is priced', () => {
  const stock = mugs();
  assert.equal(placeOrder(stock, [{ sku: 'mug', quantity: 2 }]).totalCents, 1600);
  assert.equal(stock.available('mug'), 3);
});

test('lines for one product count together', () => {
  const stock = mugs();
  const line = { sku: 'mug', quantity: 3 };
  assert.throws(() => placeOrder(stock, [line, line]), /Not enough/);
  assert.equal(stock.available('mug'), 5);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { invoiceCsv } from '../src/csv.js';
import { importInvoice } from '../src/import.js';
import { invoiceText } from '../src/text.js';

const invoice = (currency, price) => ({ currency, lines: [{ description: 'Tea', quantity: 2, price }] });

test('imports count in the smallest unit', () => {
  const stored = (currency, price) => importInvoice(currency, [['Tea', '1', price]]).lines[0].price;
  assert.deepEqual([stored('JPY', '1200'), stored('KWD', '1.005'), stored('USD', '19.99')], [1200, 1005, 1999]);
});

test('text has the decimals of its currency', () => {
  assert.equal(invoiceText(invoice('JPY', 600)), '2 x Tea: JPY 1200\nTotal: JPY 1200');
  assert.equal(invoiceText(invoice('KWD', 625)), '2 x Tea: KWD 1.250\nTotal: KWD 1.250');
});

test('CSV has the decimals of its currency', () => {
  assert.equal(invoiceCsv(invoice('JPY', 1200)).split('\n')[1], '"Tea",2,1200,JPY');
  assert.equal(invoiceCsv(invoice('KWD', 7)).split('\n')[1], '"Tea",2,0.007,KWD');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { invoiceCsv } from '../src/csv.js';
import { importInvoice } from '../src/import.js';
import { invoiceText } from '../src/text.js';

const euros = () => importInvoice('EUR', [['Tea', '2', '4.05']]);

test('euros as text', () => {
  assert.equal(invoiceText(euros()), '2 x Tea: EUR 8.10\nTotal: EUR 8.10');
});

test('euros as CSV', () => {
  assert.equal(invoiceCsv(euros()), 'description,quantity,price,currency\n"Tea",2,4.05,EUR');
});

test('an unknown currency is refused', () => {
  assert.throws(() => importInvoice('XXX', []), RangeError);
});

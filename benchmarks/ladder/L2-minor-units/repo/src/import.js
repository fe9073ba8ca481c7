import { checkCurrency } from './currencies.js';

/** Each row is `[description, quantity, price]`, as text. */
export function importInvoice(currency, rows) {
  checkCurrency(currency);
  const lines = rows.map(([description, quantity, price]) => ({
    description,
    quantity: Number(quantity),
    price: Math.round(Number(price) * 100),
  }));
  return { currency, lines };
}

import { checkCurrency, parseAmount } from './currencies.js';

/** Each row is `[description, quantity, price]`, as text. */
export function importInvoice(currency, rows) {
  checkCurrency(currency);
  const lines = rows.map(([description, quantity, price]) => ({
    description,
    quantity: Number(quantity),
    price: parseAmount(price, currency),
  }));
  return { currency, lines };
}

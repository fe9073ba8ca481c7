import { formatAmount } from './currencies.js';

export function invoiceCsv({ currency, lines }) {
  const rows = lines.map(({ description, quantity, price }) =>
    [JSON.stringify(description), quantity, formatAmount(price, currency), currency].join(','),
  );
  return ['description,quantity,price,currency', ...rows].join('\n');
}

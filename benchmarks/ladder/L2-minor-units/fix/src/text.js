import { formatAmount } from './currencies.js';

export function invoiceText({ currency, lines }) {
  const money = (amount) => `${currency} ${formatAmount(amount, currency)}`;
  const total = lines.reduce((sum, line) => sum + line.quantity * line.price, 0);
  return [
    ...lines.map((line) => `${line.quantity} x ${line.description}: ${money(line.quantity * line.price)}`),
    `Total: ${money(total)}`,
  ].join('\n');
}

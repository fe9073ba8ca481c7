export function invoiceText({ currency, lines }) {
  const money = (amount) => `${currency} ${(amount / 100).toFixed(2)}`;
  const total = lines.reduce((sum, line) => sum + line.quantity * line.price, 0);
  return [
    ...lines.map((line) => `${line.quantity} x ${line.description}: ${money(line.quantity * line.price)}`),
    `Total: ${money(total)}`,
  ].join('\n');
}

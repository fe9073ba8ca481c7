import { mergeLines } from './lines.js';
import { totalCents } from './pricing.js';

export function placeOrder(stock, lines) {
  const quantities = mergeLines(lines);
  for (const [sku, quantity] of quantities) {
    if (stock.available(sku) < quantity) throw new Error(`Not enough of ${sku}`);
  }
  for (const [sku, quantity] of quantities) stock.take(sku, quantity);
  return { totalCents: totalCents(stock, quantities) };
}

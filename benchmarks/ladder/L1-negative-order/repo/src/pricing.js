export function totalCents(stock, quantities) {
  return [...quantities].reduce((total, [sku, quantity]) => total + stock.priceCents(sku) * quantity, 0);
}

/** The total quantity of each product, since an order may name one twice. */
export function mergeLines(lines) {
  const quantities = new Map();
  for (const { sku, quantity } of lines) {
    if (!Number.isInteger(quantity) || quantity < 1) throw new RangeError(`Bad quantity of ${sku}: ${quantity}`);
    quantities.set(sku, (quantities.get(sku) ?? 0) + quantity);
  }
  return quantities;
}

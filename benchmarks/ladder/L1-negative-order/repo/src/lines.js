/** The total quantity of each product, since an order may name one twice. */
export function mergeLines(lines) {
  const quantities = new Map();
  for (const { sku, quantity } of lines) {
    quantities.set(sku, (quantities.get(sku) ?? 0) + quantity);
  }
  return quantities;
}

export function createStock(products) {
  const bySku = new Map(products.map((product) => [product.sku, { ...product }]));
  return {
    available: (sku) => bySku.get(sku)?.count ?? 0,
    priceCents: (sku) => bySku.get(sku).priceCents,
    take(sku, quantity) {
      bySku.get(sku).count -= quantity;
    },
  };
}

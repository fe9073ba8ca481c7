export function invoiceCsv({ currency, lines }) {
  const rows = lines.map(({ description, quantity, price }) => {
    const cents = String(price % 100).padStart(2, '0');
    return [JSON.stringify(description), quantity, `${Math.floor(price / 100)}.${cents}`, currency].join(',');
  });
  return ['description,quantity,price,currency', ...rows].join('\n');
}

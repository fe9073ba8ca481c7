const DECIMALS = new Map(Object.entries({ EUR: 2, JPY: 0, KWD: 3, USD: 2 }));

export function checkCurrency(code) {
  if (!DECIMALS.has(code)) throw new RangeError(`Unknown currency: ${code}`);
}

export function parseAmount(text, code) {
  return Math.round(Number(text) * 10 ** DECIMALS.get(code));
}

export function formatAmount(amount, code) {
  const decimals = DECIMALS.get(code);
  return (amount / 10 ** decimals).toFixed(decimals);
}

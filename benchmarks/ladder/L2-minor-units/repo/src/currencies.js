const CODES = new Set(['EUR', 'JPY', 'KWD', 'USD']);

export function checkCurrency(code) {
  if (!CODES.has(code)) throw new RangeError(`Unknown currency: ${code}`);
}

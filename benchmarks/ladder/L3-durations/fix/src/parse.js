import { UNITS } from './units.js';

const optionalPart = (unit) => String.raw`(?:(\d+(?:\.\d+)?)${unit} *)?`;
const DURATION = new RegExp(`^ *${Object.keys(UNITS).map(optionalPart).join('')}$`, 'i');

export function parseDuration(text) {
  const match = text.trim() && DURATION.exec(text);
  if (!match) throw new SyntaxError(`Not a duration: ${text}`);
  const parts = Object.values(UNITS).map((size, index) => size * Number(match[index + 1] ?? 0));
  return Math.round(parts.reduce((total, part) => total + part));
}

import { UNITS } from './units.js';

export function formatDuration(milliseconds) {
  const parts = [];
  let rest = milliseconds;
  for (const [unit, size] of Object.entries(UNITS)) {
    if (rest >= size) parts.push(`${Math.floor(rest / size)}${unit}`);
    rest %= size;
  }
  return parts.join(' ') || '0ms';
}

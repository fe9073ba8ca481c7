import { digitOf } from '../reading/characters.ts';
import { trimWhitespace } from './text.ts';

const WHOLE = /^-?\d+$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
// oxlint-disable-next-line no-control-regex
const SEPARATOR_CONTROL = /[\x1c-\x1f]/;

/** The text form of a JSON number as it was written: `7` stays `7`, while `7.0` and `70e-1` are `7.0`. */
export function numberTextForm(written: string): string {
  if (WHOLE.test(written)) return written === '-0' ? '0' : written;
  const value = Number(written);
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size >= 1e-4 && size < 1e16) return Number.isInteger(value) ? `${value}.0` : String(value);
  return value.toExponential().replace(/(?<=e[+-])(?=\d$)/, '0');
}

/** The finite number that a text spells, or null. */
export function readNumber(text: string): number | null {
  if (SEPARATOR_CONTROL.test(text)) return null;
  const plain = trimWhitespace(text)
    .replace(/(?![0-9])\p{Nd}/gu, digitOf)
    .replace(/(?<=\d)_(?=\d)/g, '');
  if (!DECIMAL.test(plain)) return null;
  const value = Number(plain);
  return Number.isFinite(value) ? value : null;
}

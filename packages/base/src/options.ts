import { SwarphError } from './errors.ts';
import { quote } from './text.ts';

export interface NumberRange {
  isWhole?: boolean;
  least: number;
  most: number;
}

/** An option that was left out is in range. */
export function refuseOutOfRange(flag: string, value: number | undefined, { isWhole, least, most }: NumberRange): void {
  if (value === undefined) return;
  if ((isWhole ? Number.isInteger(value) : Number.isFinite(value)) && value >= least && value <= most) return;
  throw new SwarphError(
    `${flag} must be a ${isWhole ? 'whole ' : ''}number from ${least} to ${most}, not ${quote(value)}.`,
  );
}

import { quote } from '@swarph/base';
import { type Diagnostics, RowError } from '../diagnostics.ts';
import type { DecimalMark } from '../options.ts';
import { type Cell, type Row, textOf } from '../table.ts';

/** A double holds no more. */
const MOST_DIGITS = 15;
const LONGEST_NUMBER = 60;
/** Contests pad their answers to three digits. Longer runs of digits with a leading zero are codes. */
const LONGEST_PADDED_NUMBER = 3;
/** Beside so many whole numbers and no fraction, `2,125` is whole too. */
const ENOUGH_WHOLE_NUMBERS = 10;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const CURRENCY = /(?<=^[+-]?)\p{Sc}\s?|\s?\p{Sc}$/u;
const PERCENT = /\s?[%％]$/;
/** "Which Python version ...?", but not "What does the new version cost?". */
const ASKS_FOR_VERSION =
  /\b(?:which|what|welche[rn]?|quelle|qué|qual|quale)(?: is| was| est| es| é)?(?: (?!does|do|did)[\p{L}.+#]+){0,3} (?:versi[oó]ne?|versão|release)(?!\p{L})|\bversion number|как\p{L}+ верси|版本|バージョン|버전/iu;
const SPELLINGS: Record<DecimalMark, { pattern: RegExp; thousands: RegExp }> = {
  point: {
    pattern: /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,\s'’]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?(e[+-]?\d+)?$/i,
    thousands: /[,\s'’]/g,
  },
  comma: { pattern: /^[+-]?(\d+|[1-9]\d{0,2}([.\s'’]\d{3})+)(,\d+)?(e[+-]?\d+)?$/i, thousands: /[.\s'’]/g },
};

export const isPercentage = (cell: Cell): boolean => typeof cell === 'string' && PERCENT.test(cell);

/** What a cell means where the decimal mark is a point, and where it is a comma. */
function readBothWays(cell: Cell): Partial<Record<DecimalMark, number>> {
  if (typeof cell === 'number') return { point: cell, comma: cell };
  if (typeof cell !== 'string' || cell.length > LONGEST_NUMBER) return {};
  const ascii = cell.replace(FULL_WIDTH, (character) => character.normalize('NFKC')).replace(/^[−–]/, '-');
  const bare = ascii.replace(CURRENCY, '').replace(PERCENT, '');
  const readWith = (mark: DecimalMark): number | undefined => {
    const { pattern, thousands } = SPELLINGS[mark];
    const value = pattern.test(bare) ? Number(bare.replace(thousands, '').replace(',', '.')) : NaN;
    return Number.isFinite(value) ? value : undefined;
  };
  return { point: readWith('point'), comma: readWith('comma') };
}

export function isNumber(cell: Cell, mark?: DecimalMark): boolean {
  const readings = readBothWays(cell);
  return (mark ? readings[mark] : (readings.point ?? readings.comma)) !== undefined;
}

/** Digits that would not survive as a number: a postcode such as `02134`, or an account number. */
export function isCode(cell: Cell): boolean {
  if (typeof cell !== 'string' || !/^\d+$/.test(cell)) return false;
  return cell.length > (cell.startsWith('0') ? LONGEST_PADDED_NUMBER : MOST_DIGITS);
}

/** A decimal key is met to the places that it has, and as a number `3.10` would lose one and be met by 3.11. */
export function findDecimals(written: Cell, value: number): number | undefined {
  const places = /[.,](\d+0)\D*$/.exec(textOf(written))?.[1]?.length;
  return Number.isInteger(value) ? undefined : places;
}

/** 3.10 and 3.1 are two versions, and 3.12 is not 3.1 rounded, so a version is no number. */
export function isVersion(key: Cell, prompt: string): boolean {
  return /^\d+\.\d+$/.test(textOf(key)) && ASKS_FOR_VERSION.test(prompt);
}

/** The first key that is the same number as another but for its last zeros, as 3.10 is beside 3.1. */
export function findPaddedTwin(keys: readonly string[]): string | undefined {
  const written = new Set(keys);
  return keys.find((key) => /^\d+\.\d*[1-9]0+$/.test(key) && written.has(String(Number(key))));
}

export type NumberReader = (cell: Cell, row: Row, what: string) => number;

/**
 * `1,234` alone could be either of two numbers. It is settled by `mark`, or by the file's other numbers, or not at
 * all. `1.234` is in doubt only where commas may be decimal, which semicolons between the cells suggest.
 */
export function createNumberReader(
  cells: readonly Cell[],
  { mark, separator }: { mark?: DecimalMark; separator?: string },
  diagnostics: Diagnostics,
): NumberReader {
  const shown = findMarks(cells);
  const inferred = shown.length === 1 ? shown[0] : undefined;
  const areWhole = shown.length === 0 && cells.filter(isWholeNumber).length >= ENOUGH_WHOLE_NUMBERS;
  if (!mark && inferred === 'comma') diagnostics.note('Read numbers with a decimal comma.');

  return (cell, row, what) => {
    const readings = readBothWays(cell);
    const { point, comma } = readings;
    const only = mark ? readings[mark] : (point ?? comma);
    if (only === undefined) {
      throw new RowError(`the ${what} ${quote(cell)} is not a number${mark ? ` with a decimal ${mark}` : ''}.`);
    }
    if (mark || point === undefined || comma === undefined || point === comma) return only;
    if (textOf(cell).includes('.') && !shown.includes('comma') && (inferred || separator !== ';')) return point;
    if (areWhole && separator !== ';') {
      diagnostics.warn(
        'read numbers like 1,234 as 1234, as all others are whole. If that is wrong, pass --decimal.',
        row,
      );
      return point;
    }
    if (!inferred) {
      throw new RowError(
        `the ${what} ${quote(cell)} could be ${point} (--decimal point) or ${comma} (--decimal comma).`,
      );
    }
    // An example and not the cell, so that all such rows share one warning.
    const written = textOf(cell).includes('.') ? '1.234' : '1,234';
    const example = `numbers like ${written} as ${readBothWays(written)[inferred]}`;
    diagnostics.warn(
      `read ${example}, as other numbers have a decimal ${inferred}. If that is wrong, pass --decimal.`,
      row,
    );
    return readings[inferred]!;
  };
}

function isWholeNumber(cell: Cell): boolean {
  return /^-?\d+$/.test(textOf(cell));
}

/** The decimal marks of the cells that can be read only one way. */
function findMarks(cells: readonly Cell[]): DecimalMark[] {
  const marks = new Set<DecimalMark>();
  for (const { point, comma } of cells.map(readBothWays)) {
    if (point !== undefined && comma === undefined) marks.add('point');
    if (comma !== undefined && point === undefined) marks.add('comma');
  }
  return [...marks];
}

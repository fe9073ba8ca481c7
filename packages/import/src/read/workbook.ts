import { SwarphError } from '@swarph/base';
import readWorkbook from 'read-excel-file/node';
import { type Cell, type Row, type Sheet, filledCells, letterOf, tidy } from '../table.ts';
import { type SheetLayout, readLayouts } from './workbook-layout.ts';

/** What Excel keeps of a number. Later digits are the noise of a formula, as in 0.30000000000000004. */
const EXCEL_DIGITS = 15;
const LITERAL_IN_FORMAT = /"[^"]*"|\\./g;
const ZERO_PADDED_FORMAT = /^00+$/;
const EMPTY_CELL_HINT = 'Errors and uncalculated formulas have none.';
/** `[h]:mm` counts hours past 24, and `mm:ss` has no hours. */
const DURATION_FORMAT = /^(\[h+\](:mm(:ss)?)?|\[m+\](:ss)?|m+:ss|\[s+\])(?=$|;)/i;
const SECONDS_IN: Record<string, number> = { d: 86_400, h: 3600, m: 60, s: 1 };

/** Formulas count as their saved results. */
export default async function readXlsx(bytes: Buffer, file: string): Promise<Sheet[]> {
  try {
    const layouts = readLayouts(bytes, file);
    const sheets = await readWorkbook(bytes);
    return sheets.map(({ sheet: name, data }) => {
      const layout = layouts.get(name);
      const rows = data.map((values, index) => ({
        number: index + 1,
        cells: values.map((value, column) => showCell(value, layout?.formats.get(letterOf(column) + (index + 1)))),
      }));
      fillMergedCells(rows, layout?.merges ?? []);
      return { name, unit: 'row', rows, emptyCellHint: EMPTY_CELL_HINT };
    });
  } catch (cause) {
    if (cause instanceof SwarphError) throw cause;
    const advice = 'Open it, and save it again as .xlsx with no password, or as CSV.';
    throw new SwarphError(`${file}: not a workbook that swarph can read. ${advice}`, { cause });
  }
}

/** A row that has nothing of its own only makes the row above it taller, and stays empty. */
function fillMergedCells(rows: readonly Row[], merges: SheetLayout['merges']): void {
  for (const [first, last] of merges) {
    const value = rows[first.row - 1]?.cells[first.column - 1] ?? '';
    for (const row of rows.slice(first.row, last.row)) {
      if (value !== '' && filledCells(row).length > 0) row.cells[first.column - 1] = value;
    }
  }
}

function showCell(value: unknown, { format, stored } = { format: '', stored: '' }): Cell {
  if (typeof value === 'string') return tidy(value);
  const duration = DURATION_FORMAT.exec(format.replaceAll('\\', ''))?.[0];
  if (duration && Number.parseFloat(stored) >= 0) return showDuration(Number(stored), duration);
  if (typeof value === 'number') return showNumber(value, format);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return value instanceof Date ? showDate(value) : '';
}

/** A format can change what a number means to its author: 0.15 shown as 15%, 7 as 007, or 10/3 as 3.33. */
function showNumber(value: number, format: string): Cell {
  const rounded = (number: number): number => Number(number.toPrecision(EXCEL_DIGITS));
  if (format.replace(LITERAL_IN_FORMAT, '').includes('%'))
    return `${rounded(value * 100)
      .toFixed(10)
      .replace(/\.?0+$/, '')}%`;
  const isCode = ZERO_PADDED_FORMAT.test(format) && Number.isInteger(value) && value >= 0;
  if (isCode) return String(value).padStart(format.length, '0');
  // A key is met to the decimals that it has, and nobody answers 10/3 to fifteen of them.
  const shownDecimals = /0\.(0+)/.exec(format.replace(LITERAL_IN_FORMAT, ''))?.[1]?.length;
  if (shownDecimals && !/e[+-]/i.test(format) && /\.\d{9}/.test(String(rounded(value))))
    return Number(value.toFixed(shownDecimals));
  return Number.isInteger(value) ? value : rounded(value);
}

function showDuration(days: number, format: string): string {
  const seconds = Math.round(days * SECONDS_IN.d!);
  const parts = format.toLowerCase().replace(/[[\]]/g, '').split(':');
  const shown = parts.map((part, index) => {
    const whole = Math.floor(seconds / SECONDS_IN[part[0]!]!);
    return String(index === 0 ? whole : whole % 60).padStart(part.length, '0');
  });
  return shown.join(':');
}

function showDate(date: Date): string {
  const toTheSecond = new Date(Math.round(date.getTime() / 1000) * 1000);
  const [day = '', time = ''] = toTheSecond.toISOString().slice(0, 19).split('T');
  const clock = time.replace(/:00$/, '');
  // A time alone is stored as a moment of day zero, in either of Excel's calendars.
  if (day < '1900' || day === '1904-01-01') return clock;
  return clock === '00:00' ? day : `${day} ${clock}`;
}

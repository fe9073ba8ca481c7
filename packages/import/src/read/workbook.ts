import { SwarphError } from '@swarph/base';
import { format as applyFormat, getFormatInfo, tokenize } from 'numfmt';
import readWorkbook from 'read-excel-file/node';
import { type Cell, type Row, type Sheet, filledCells, letterOf, tidy } from '../table.ts';
import { type SheetLayout, readLayouts } from './workbook-layout.ts';

/** What Excel keeps of a number. Later digits are the noise of a formula, as in 0.30000000000000004. */
const EXCEL_DIGITS = 15;
const ZERO_PADDED_FORMAT = /^00+$/;
const EMPTY_CELL_HINT = 'Errors and uncalculated formulas have none.';

/** Formulas count as their saved results. */
export default async function readXlsx(bytes: Buffer, file: string): Promise<Sheet[]> {
  try {
    const layouts = readLayouts(bytes, file);
    const sheets = await readWorkbook(bytes);
    return sheets.map(({ sheet: name, data }) => {
      const layout = layouts.get(name);
      const rows = data.map((values, index) => ({
        number: index + 1,
        isHidden: layout?.hiddenRows.has(index + 1),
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

function showCell(value: unknown, { format, stored } = { format: 'General', stored: '' }): Cell {
  if (typeof value === 'string') return tidy(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  const duration = findDurationFormat(format);
  if (duration && Number.parseFloat(stored) >= 0) return applyFormat(duration, Number(stored));
  if (typeof value === 'number') return showNumber(value, format);
  return value instanceof Date ? showDate(value) : '';
}

/** `[h]:mm` counts hours past 24. `mm:ss` has no hours, so its minutes must count past 60. */
function findDurationFormat(format: string): string | undefined {
  const { isDate, type } = getFormatInfo(format);
  if (!isDate) return undefined;
  const tokens = tokenize(format);
  const sectionEnd = tokens.findIndex((token) => token.type === 'BREAK');
  const [first, ...rest] = tokens
    .slice(0, sectionEnd < 0 ? undefined : sectionEnd)
    .filter((token) => token.type === 'DURATION' || token.type === 'DATETIME');
  const isDuration = first?.type === 'DURATION' || (type === 'time' && /^m/i.test(String(first?.value)));
  return isDuration ? [`[${first!.value}]`, ...rest.map(({ value }) => value)].join(':') : undefined;
}

/** A format can change what a number means to its author: 0.15 shown as 15%, 7 as 007, or 10/3 as 3.33. */
function showNumber(value: number, format: string): Cell {
  const { isPercent, minDecimals, type } = getFormatInfo(format);
  if (isPercent) return `${Number(withoutNoise(value * 100).toFixed(10))}%`;
  if (Number.isInteger(value))
    return value >= 0 && ZERO_PADDED_FORMAT.test(format) ? applyFormat(format, value) : value;
  // A reply must match every decimal of its key, and nobody answers 10/3 to fifteen of them.
  const hasEndlessDecimals = /\.\d{9}/.test(String(withoutNoise(value)));
  if (hasEndlessDecimals && minDecimals > 0 && type !== 'scientific') return Number(value.toFixed(minDecimals));
  return withoutNoise(value);
}

function withoutNoise(value: number): number {
  return Number(value.toPrecision(EXCEL_DIGITS));
}

function showDate(date: Date): string {
  const toTheSecond = new Date(Math.round(date.getTime() / 1000) * 1000);
  const [day = '', time = ''] = toTheSecond.toISOString().slice(0, 19).split('T');
  const clock = time.replace(/:00$/, '');
  // A time alone is stored as a moment of day zero, in either of Excel's calendars.
  if (day < '1900' || day === '1904-01-01') return clock;
  return clock === '00:00' ? day : `${day} ${clock}`;
}

import { SwarphError, listSome, quote } from '@swarph/base';
import type { Diagnostics } from './diagnostics.ts';
import { HEADINGS, findByHeading, isAmong, isHeader, wordsIn } from './headings.ts';
import { isNumber } from './keys/numbers.ts';
import type { ImportOptions } from './options.ts';
import { type Row, type Sheet, type Table, filledCells, mostCommon, shareOf, textOf } from './table.ts';

/** How far down a header is looked for, in rows that are not empty. */
export const MOST_ROWS_ABOVE_HEADER = 100;

const COMMENT = /^(# |\/\/|```)/;
const TOTAL = /^(grand total|totals?|sum|summe|gesamt|average|合计|合計|итого):?$/i;

/** The sheet that was asked for, or else the only one that has questions. */
export function chooseSheet(sheets: readonly Sheet[], file: string, options: ImportOptions): Sheet {
  const namesOf = (some: readonly Sheet[]): string =>
    listSome(
      some.map(({ name }) => quote(name)),
      20,
    );
  if (options.sheet !== undefined) {
    const wanted = options.sheet.trim().toLowerCase();
    const sheet = sheets.find(({ name }) => name?.trim().toLowerCase() === wanted);
    if (sheet) return sheet;
    const known = sheets[0]?.name === undefined ? 'The file has just one table.' : `It has ${namesOf(sheets)}.`;
    throw new SwarphError(`${file}: no sheet is called ${quote(options.sheet)}. ${known}`);
  }
  const filled = sheets.filter(({ rows }) => rows.length > 0);
  const headed = filled.filter(({ headings, rows }) =>
    headings ? isHeader(headings, options) : findHeader(rows, options) >= 0,
  );
  const candidates = headed.length > 0 ? headed : filled;
  if (candidates.length > 1) {
    throw new SwarphError(`${file}: the questions could be in ${namesOf(candidates)}. Choose one with --sheet.`);
  }
  if (!candidates[0]) throw new SwarphError(`${file}: the file has no rows.`);
  return candidates[0];
}

export function findHeader(rows: readonly Row[], options: ImportOptions): number {
  const top = rows.slice(0, MOST_ROWS_ABOVE_HEADER);
  const first = top.findIndex(({ cells }) => isHeader(cells, options));
  const next = top[first + 1];
  // Names for groups of columns, such as Input and Output, may appear above the real headings.
  return first >= 0 && next && isHeader(next.cells, options) ? first + 1 : first;
}

/** Tells the header and the questions from whatever else people put in a sheet. */
export function findTable(sheet: Sheet, options: ImportOptions, diagnostics: Diagnostics): Table {
  const { headings, rows } = sheet;
  if (headings) return { ...sheet, headings };
  if (options.header === false) return findBareTable(sheet, diagnostics);

  const known = findHeader(rows, options);
  const start = known >= 0 ? known : findFirstFullRow(rows);
  const header = rows[start];
  if (!header) return { ...sheet, headings: [] };
  if (known < 0) refuseDoubtfulHeader(header, rows.slice(start + 1), options, diagnostics);
  if (start > 0) {
    diagnostics.note(
      `The header is ${diagnostics.nameRows([header])}. Passed over ${diagnostics.nameRows(rows.slice(0, start))}.`,
    );
  }

  const body = rows.slice(start + 1);
  const footer = findFooter(body);
  const kept = body.filter((row, index) => {
    const kind = index >= footer ? 'a note below the table' : classifyNonTask(row, header, index === footer - 1);
    if (kind) diagnostics.warn(`left out, as ${kind}: ${quote(filledCells(row).map(textOf).join(' '))}.`, row);
    return !kind;
  });
  const checked = sheet.separator ? checkWidths(kept, header.cells.length, sheet.separator, diagnostics) : kept;
  return { ...sheet, headings: header.cells.map(textOf), rows: checked };
}

/** Every row is a task, and the most common row width gives the number of columns. */
function findBareTable(sheet: Sheet, diagnostics: Diagnostics): Table {
  const { rows, separator } = sheet;
  const widths = rows.map(({ cells }) => cells.findLastIndex((cell) => cell !== '') + 1);
  const headings = Array<string>(mostCommon(widths) ?? 0).fill('');
  return { ...sheet, headings, rows: separator ? checkWidths(rows, headings.length, separator, diagnostics) : rows };
}

/** A task that was taken for the header would be lost without a word. */
function refuseDoubtfulHeader(first: Row, body: Row[], options: ImportOptions, diagnostics: Diagnostics): void {
  const cells = first.cells.map(textOf);
  // A single letter may mean a column's place, and is also a common key.
  const named = [options.promptColumn, options.expectedColumn, options.contextColumn].filter(
    (name) => name !== undefined && name.length > 1 && findByHeading(cells, name).length > 0,
  );
  const usual = cells.filter((cell) => isAmong(HEADINGS.prompt, cell) || isAmong(HEADINGS.expected, cell));
  const standsOverNumbers = cells.some(
    (cell, column) => /\p{L}/u.test(cell) && shareOf(body, (row) => isNumber(row.cells[column] ?? '')) === 1,
  );
  if (named.length > 0 || usual.length > 0 || standsOverNumbers) return;
  const shown = listSome(
    cells.filter(Boolean).map((cell) => quote(cell, 40)),
    20,
  );
  const advice =
    'If it is a task, pass --no-header. If it is the header, give --prompt-column and --expected-column its headings.';
  throw diagnostics.refuse(`it has no usual heading, such as "question" or "answer": ${shown}. ${advice}`, first);
}

/** Where no heading is a usual one: a title fills fewer cells than the table's rows do. */
function findFirstFullRow(rows: readonly Row[]): number {
  const widths = rows.map((row) => filledCells(row).length);
  const usual = mostCommon(widths) ?? 0;
  return widths.findIndex((width) => width >= usual);
}

/** Notes are the last rows, of one cell each, after an empty row. */
function findFooter(rows: readonly Row[]): number {
  const lastFull = rows.findLastIndex((row) => filledCells(row).length > 1);
  const start = rows.findIndex((row, index) => index > lastFull && row.number > (rows[index - 1]?.number ?? NaN) + 1);
  return start < 0 || lastFull < 0 ? rows.length : start;
}

function classifyNonTask(row: Row, header: Row, isLast: boolean): string | undefined {
  const filled = filledCells(row);
  const first = textOf(filled[0]);
  if (isLast && TOTAL.test(first)) return 'a total';
  if (filled.length === 1 && COMMENT.test(first)) return 'a comment';
  const repeatsHeader = header.cells.every(
    (cell, index) => wordsIn(textOf(cell)) === wordsIn(textOf(row.cells[index])),
  );
  return repeatsHeader ? 'a repeat of the header' : undefined;
}

/** A separator that lacks its quotes moves every later cell into the wrong column. */
function checkWidths(rows: Row[], width: number, separator: string, diagnostics: Diagnostics): Row[] {
  const usualWidth = Math.max(width, mostCommon(rows.map(({ cells }) => cells.length)) ?? 0);
  const advice = `A cell that holds ${quote(separator)} needs double quotes around it.`;
  return rows.map((row) => {
    if (row.cells.slice(width).some((cell) => cell !== '')) {
      return { fault: `it has ${row.cells.length} cells, and the table has ${width} columns. ${advice}`, ...row };
    }
    if (row.cells.length > usualWidth)
      diagnostics.warn(`more cells than the header, the last ones empty. ${advice}`, row);
    return row;
  });
}

import { groupBy, listSome, quote } from '@swarph/base';
import type { JsonObject, JsonValue } from '@swarph/engine';

/** A number is one that the file itself stores as a number. Text is tidied, and an empty cell is `''`. */
export type Cell = string | number | JsonValue[] | JsonObject;

export interface Row {
  /** As the user's spreadsheet or editor shows it. */
  number: number;
  cells: Cell[];
  /** Why the row cannot become a task. */
  fault?: string;
  /** The spreadsheet hides it, or a filter does. */
  isHidden?: boolean;
}

/** One table's worth of a file. */
export interface Sheet {
  name?: string;
  /** What messages call a row. */
  unit: 'row' | 'line' | 'item' | 'test';
  /** Known where the format names its fields. In a spreadsheet they are in one of the rows. */
  headings?: string[];
  rows: Row[];
  /** For delimited text. */
  separator?: string;
  /** Why a cell that looks filled may read as empty. */
  emptyCellHint?: string;
  /** Where the paths in its cells start. Absent unless it is from a file. */
  folder?: string;
}

export interface Table extends Sheet {
  headings: string[];
}

/** A longer key is unlikely to be matched letter for letter. */
const MOST_WORDS_IN_LABEL = 3;

/** Gives the same text, whichever system saved it. */
export function tidy(text: string): string {
  return text.replace(/\r\n?/g, '\n').normalize('NFC').trim();
}

export function toCell(value: unknown): Cell {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') return Number.isFinite(value) ? value : '';
  if (typeof value !== 'object') return tidy(String(value as string | boolean));
  return Object.keys(value).length > 0 ? (value as Cell) : '';
}

export function textOf(value: JsonValue | undefined): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function isSentence(text: string): boolean {
  return text.split(/\s+/, MOST_WORDS_IN_LABEL + 1).length > MOST_WORDS_IN_LABEL;
}

export function filledCells({ cells }: Row): Cell[] {
  return cells.filter((cell) => cell !== '');
}

/** The cells of a column that are not empty. */
export function valuesIn({ rows }: Table, column: number): Cell[] {
  return rows.map(({ cells }) => cells[column] ?? '').filter((cell) => cell !== '');
}

/** A, B, ... Z, AA: a column's name in a spreadsheet. */
export function letterOf(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letterOf(Math.floor(index / 26) - 1) + last;
}

/** Names a column in a message. */
export function nameColumn({ headings }: Table, column: number): string {
  return headings[column] ? quote(headings[column], 40) : `column ${letterOf(column)}`;
}

/** Of values that are equally common, the first. */
export function mostCommon<Value>(values: readonly Value[]): Value | undefined {
  const groups = [...groupBy(values, (value) => value).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}

/** The share of the items that pass the test, or 0 if there are none. */
export function shareOf<Item>(items: readonly Item[], passes: (item: Item) => unknown): number {
  return items.length === 0 ? 0 : items.filter((item) => passes(item)).length / items.length;
}

/** The sentence that tells the user which columns there are. */
export function listColumns(table: Table): string {
  return `The columns are ${listSome(
    [...table.headings.keys()].map((column) => nameColumn(table, column)),
    20,
  )}.`;
}

import { SwarphError, counted, groupBy, listSome, withCommas } from '@swarph/base';

import type { Row, Sheet } from './table.ts';

const MOST_FAULTS_SHOWN = 20;

/** One row cannot become a task. The message says why, and what to do. */
export class RowError extends Error {}

interface RowMessage {
  row: Row;
  message: string;
}

/** Collects the notes, warnings and row errors of one import. */
export class Diagnostics {
  /** What was inferred. */
  readonly notes: string[] = [];
  /** The file, with its sheet if it has several. */
  readonly source: string;
  private readonly unit: Sheet['unit'];
  private readonly tableWarnings: string[] = [];
  private readonly rowWarnings: RowMessage[] = [];
  private readonly rowErrors: RowMessage[] = [];

  constructor(source: string, unit: Sheet['unit']) {
    this.source = source;
    this.unit = unit;
  }

  /** Gives `row 7`, or `rows 7, 9`. */
  nameRows(rows: readonly Row[], most: number = 10): string {
    const numbers = rows.map(({ number }) => String(number));
    return `${this.unit}${rows.length > 1 ? 's' : ''} ${listSome(numbers, most)}`;
  }

  note(message: string): void {
    this.notes.push(message);
  }

  /** Rows that get the same message share one warning. */
  warn(message: string, row?: Row): void {
    if (row) this.rowWarnings.push({ row, message });
    else this.tableWarnings.push(message);
  }

  /** Makes the error that stops the whole import. */
  refuse(message: string, row?: Row): SwarphError {
    return new SwarphError(`${this.source}: ${row ? `${this.nameRows([row])}: ` : ''}${message}`);
  }

  /** Reads a part that every row needs, so that its `RowError` stops the whole import. */
  refuseOnRowError<Result>(part: string, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw error instanceof RowError ? this.refuse(`${part}: ${error.message}`) : error;
    }
  }

  /** Maps the items, and keeps back those that throw a `RowError`, so that one run names them all. */
  mapRows<Item extends { row: Row }, Result>(items: readonly Item[], convert: (item: Item) => Result): Result[] {
    return items.flatMap((item) => {
      try {
        return [convert(item)];
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        this.rowErrors.push({ row: item.row, message: error.message });
        return [];
      }
    });
  }

  throwRowErrors(): void {
    if (this.rowErrors.length === 0) return;
    const lines = this.groupLines(this.rowErrors, 10);
    const hidden = lines.length - MOST_FAULTS_SHOWN;
    throw this.refuse(
      [
        `${counted(this.rowErrors.length, this.unit)} cannot be imported, so no pack was made.`,
        ...lines.slice(0, MOST_FAULTS_SHOWN),
        ...(hidden > 0 ? [`and ${withCommas(hidden)} more`] : []),
        `Fix the file, or pass --skip-bad-rows to leave such ${this.unit}s out.`,
      ].join('\n'),
    );
  }

  /** Every row that was left out is named, however many there are. */
  listWarnings(): string[] {
    const skipped = this.rowErrors.map(({ row, message }) => ({ row, message: `left out: ${message}` }));
    return [...this.tableWarnings, ...this.groupLines(skipped, Infinity), ...this.groupLines(this.rowWarnings, 10)];
  }

  private groupLines(messages: readonly RowMessage[], mostRows: number): string[] {
    const inOrder = messages.toSorted((a, b) => a.row.number - b.row.number);
    return [...groupBy(inOrder, ({ message }) => message)].map(([message, group]) => {
      const rows = group.map(({ row }) => row);
      return `${this.nameRows(rows, mostRows)}: ${message}`;
    });
  }
}

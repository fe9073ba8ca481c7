import { shorten } from '@swarph/base';
import widthOf from 'fast-string-width';
import { type Paint, plain } from './terminal.ts';

const WIDEST_CELL = 72;

/** A table with a bold header and no borders. `align` has an `l` or an `r` for each column; the last one repeats. */
export function grid(
  rows: readonly (readonly string[])[],
  align: string,
  paint: Paint,
  widestCell: number = WIDEST_CELL,
): string {
  const cells = rows.map((row) => row.map((cell) => plain(shorten(cell, widestCell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), 0),
  );
  function padded(cell: string, column: number): string {
    const padding = ' '.repeat(widths[column]! - widthOf(cell));
    return (align[column] ?? align.at(-1)) === 'r' ? padding + cell : cell + padding;
  }
  const [header = '', ...body] = cells.map((row) => row.map(padded).join('  ').trimEnd());
  return [paint('bold', header), ...body].join('\n');
}

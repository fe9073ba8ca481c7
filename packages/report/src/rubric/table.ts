import type { Conditions } from '@swarph/swe';
import { type Blocks, table } from '../blocks/blocks.ts';

/** A table that is published: no cell is cut, and the header stays as it is written. */
export function wholeTable(name: string, header: readonly string[], rows: readonly string[][], align: string): Blocks {
  return table({ name, header: header.map((text) => ({ text })), rows, align, widestCell: Infinity });
}

export const NO_FIGURE = '–';

/** Always a count, so that three of three is never read as 100%. */
export function countText(resolved: number, instances: number, unsure = 0): string {
  return `${resolved} of ${instances}${unsure > 0 ? `, ${unsure} unsure` : ''}`;
}

export function testsText({ tests, knowledge }: Conditions): string {
  const text = knowledge ? `${tests}, with recall` : tests;
  return tests === 'visible' || knowledge ? `${text} (not comparable)` : text;
}

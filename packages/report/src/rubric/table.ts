import type { Conditions } from '@swarph/swe';

/** Plain text cells, the header first, for a terminal or for Markdown. */
export interface Table {
  rows: string[][];
  /** An `l` or an `r` for each column; the last one repeats. */
  align: string;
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

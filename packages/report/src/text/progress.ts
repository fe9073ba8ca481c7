import { counted, shorten, withCommas } from '@swarph/base';
import type { Progress } from '@swarph/runs';
import { spentText } from './figures.ts';
import { plain } from './terminal.ts';

const MOST_ROWS = 16;
const WIDEST_LABEL = 60;

/** A line for each row: done, errors, spend and time left. */
export function progressLines(
  rows: readonly Progress[],
  estimateMsLeft: (row: Progress) => number | undefined,
): string[] {
  const shown = rows.slice(0, MOST_ROWS);
  const width = Math.min(WIDEST_LABEL, Math.max(...shown.map(({ label }) => label.length)));
  const lines = shown.map((row) => {
    const msLeft = estimateMsLeft(row);
    const timeLeft = msLeft ? `, ${duration(msLeft)} left` : '';
    return plain(`${shorten(row.label, WIDEST_LABEL).padEnd(width)}  ${progressFacts(row)}${timeLeft}`);
  });
  return rows.length > shown.length ? [...lines, `and ${rows.length - shown.length} more`] : lines;
}

export function progressFacts({ total, done, errors, usd, status }: Progress): string {
  const counts = total !== null && `${withCommas(done)}/${withCommas(total)} done, ${counted(errors, 'error')}`;
  return [counts, status, spentText(usd)].filter(Boolean).join(', ');
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

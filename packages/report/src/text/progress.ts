import { counted, dollars, shorten, withCommas } from '@swarph/base';
import type { Progress } from '@swarph/runs';
import { plain } from './terminal.ts';

/** A line for each model: done, errors, spend and time left. `busyMs` is how long it has been getting replies. */
export function progressLine({ label, calls, tally, status }: Progress, busyMs: number, labelWidth: number): string {
  const finished = tally.replies + tally.errors;
  const left = calls - tally.cached - finished;
  const facts = [
    `${withCommas(tally.cached + tally.replies)}/${withCommas(calls)} done`,
    counted(tally.errors, 'error'),
    tally.retries > 0 && counted(tally.retries, 'retry', 'retries'),
    tally.usd === null ? 'cost unknown' : dollars(tally.usd),
    status ?? (left > 0 && finished > 1 && `${duration((busyMs / (finished - 1)) * left)} left`),
  ];
  return plain(`${shorten(label, 40).padEnd(Math.min(labelWidth, 40))}  ${facts.filter(Boolean).join(', ')}`);
}

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

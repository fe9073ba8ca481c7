// What the three renderers share.
import { withCommas } from '@swarph/base';
import { type Excerpt, cutText } from '../html/browser/task-data.ts';
import type { Limit, Text } from './blocks.ts';

export interface Limited<Item> {
  shown: readonly Item[];
  rest: readonly Item[];
  /** Empty if nothing was cut. */
  note: string;
}

export function limited<Item>(items: readonly Item[], limit: Limit | undefined): Limited<Item> {
  const { most = Infinity, hint = '--json has them all' } = limit ?? {};
  const [shown, rest] = [items.slice(0, most), items.slice(most)];
  const count = shown.length > 0 ? `and ${withCommas(rest.length)} more` : `${withCommas(rest.length)} not shown`;
  return { shown, rest, note: rest.length > 0 ? `${count}; ${hint}` : '' };
}

export function isRightAligned(align: string, column: number): boolean {
  return (align[column] ?? align.at(-1)) === 'r';
}

export function capitalised(title: Text): Text {
  return typeof title === 'string' ? title.charAt(0).toUpperCase() + title.slice(1) : title;
}

export function linesOf(text: Excerpt): string[] {
  const whole = typeof text === 'string' ? text : `${text.start}\n[${cutText(text.omitted)}]\n${text.end}`;
  return whole.trimEnd().split(/\r?\n/);
}

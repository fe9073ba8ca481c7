import { groupBy, percent, withCommas } from '@swarph/base';
import type { BoardRow, RunReport } from '@swarph/bench';
import type { Span } from '../blocks/blocks.ts';
import { costText, distanceText } from './figures.ts';
import { intervalText, percentIntervalText } from './intervals.ts';
import { accuracyText, hasAccuracy } from './measures.ts';

const ROOM_FOR_LABELS = 90;

export interface BoardColumn {
  title: string;
  cell(row: BoardRow): string;
  /** A column with nothing to say of any model is left out. */
  matters?(row: BoardRow): boolean;
}

/** An incomplete model's score covers other tasks than the rest's, so it is not shown. */
function scoreColumn(title: string, text: (row: BoardRow) => string): BoardColumn {
  return { title, cell: (row) => (row.complete ? text(row) : 'incomplete') };
}

function meanDistanceText({ mean_distance: mean, unsure }: BoardRow): string {
  if (mean === null) return 'no score';
  return unsure ? `${distanceText(Math.max(0, mean - unsure))} to ${distanceText(mean)}` : distanceText(mean);
}

function countColumn(title: string, field: 'parse_fail' | 'truncated'): BoardColumn {
  return { title, cell: (row) => withCommas(row[field]), matters: (row) => row[field] > 0 };
}

const ACCURACY_COLUMNS: BoardColumn[] = [
  scoreColumn('accuracy', accuracyText),
  {
    title: '95% interval',
    cell: ({ complete, accuracy_interval: interval }) => (complete && interval ? percentIntervalText(interval, 1) : ''),
  },
];

const DISTANCE_COLUMNS: BoardColumn[] = [
  scoreColumn('distance', meanDistanceText),
  { title: '95% interval', cell: ({ complete, interval }) => (complete && interval ? intervalText(interval) : '') },
];

const OTHER_COLUMNS: BoardColumn[] = [
  {
    title: 'unsure',
    cell: ({ complete, unsure }) => (complete && unsure !== null ? percent(unsure) : ''),
    matters: ({ complete, unsure }) => complete && Boolean(unsure),
  },
  {
    title: 'answered',
    cell: ({ ran, tasks_total }) => `${ran}/${tasks_total}`,
    matters: ({ ran, tasks_total }) => ran < tasks_total,
  },
  {
    title: 'format kept',
    cell: ({ format_kept: share }) => (share === null ? '' : percent(share)),
    matters: ({ format_kept }) => format_kept !== null,
  },
  countColumn('unparsed', 'parse_fail'),
  countColumn('truncated', 'truncated'),
  {
    title: 'tokens',
    cell: ({ total_tokens: tokens, estimated }) =>
      tokens === null ? 'unknown' : `${estimated ? '~' : ''}${withCommas(tokens)}`,
    matters: ({ total_tokens }) => total_tokens !== null,
  },
  {
    title: 'cost',
    cell: ({ cost_usd: cost, estimated }) => costText(cost, estimated),
    matters: ({ cost_usd, total_tokens }) => cost_usd !== null || total_tokens !== null,
  },
  {
    title: 'latency',
    cell: ({ mean_latency_s: seconds }) => (seconds === null ? 'unknown' : `${seconds.toFixed(2)} s`),
    matters: ({ mean_latency_s }) => mean_latency_s !== null,
  },
];

export const ESTIMATE_NOTE = '~ The server reported no token counts, so they are estimated from the text.';

/** The figures of a board, the same in every format. The first is the score that the board leads with. */
export function boardColumns(report: RunReport): BoardColumn[] {
  return [
    ...(hasAccuracy(report) ? ACCURACY_COLUMNS : []),
    ...(report.partial_credit ? DISTANCE_COLUMNS : []),
    ...OTHER_COLUMNS.filter((column) => report.board.some((row) => column.matters?.(row))),
  ];
}

/** Where `sideBySide` labels would not fit in a terminal, a model goes by its rank, if it has one to itself. */
export function shortNames(board: readonly BoardRow[], sideBySide: number): (label: string) => Span {
  const longest = Math.max(...board.map(({ label }) => label.length));
  if ((longest + 2) * sideBySide <= ROOM_FOR_LABELS) return (label) => ({ text: label });
  const alone = [...groupBy(board, ({ rank }) => rank).values()].filter(({ length }) => length === 1).flat();
  const names = new Map(alone.map(({ label, rank }) => [label, rank === null ? label : `#${rank}`]));
  return (label) => ({ text: label, short: names.get(label) });
}

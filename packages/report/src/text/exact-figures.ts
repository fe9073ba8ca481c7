import { refined, refinedShare, sum } from '@swarph/base';
import type { BoardRow, DetailRow, RunReport } from '@swarph/bench';

/** The report with its shares worked out again from its calls, to print them. */
export function withExactFigures(report: RunReport): RunReport {
  const { board, detail, pairs, baseline, discrimination } = report;
  const repliesOf = (label: string): DetailRow[] => detail[label]!.filter(({ error }) => error === null);
  const meanDistances = new Map(
    board.map(({ label }) => [label, weightedMean(repliesOf(label), ({ distance }) => distance ?? 1)]),
  );
  const gapOf = (a: string, b: string): number => meanDistances.get(a)! - meanDistances.get(b)!;
  const weights = new Map(
    Object.values(detail).flatMap((rows) => rows.map(({ task_id, weight }) => [task_id, weight])),
  );
  const totalWeight = sum([...weights.values()]);
  return {
    ...report,
    board: board.map((row) => exactRow(row, repliesOf(row.label))),
    pairs: pairs.map((pair) => ({ ...pair, difference: refined(pair.difference, gapOf(pair.a, pair.b)) })),
    discrimination: discrimination && {
      ...discrimination,
      spread: pairs.reduce((spread, { a, b }) => refined(spread, Math.abs(gapOf(a, b))), discrimination.spread),
    },
    baseline: baseline && {
      ...baseline,
      accuracy: refinedShare(baseline.accuracy, totalWeight),
      mean_distance: refinedShare(baseline.mean_distance, totalWeight),
    },
  };
}

function exactRow(row: BoardRow, replies: readonly DetailRow[]): BoardRow {
  const accuracy = weightedMean(replies, ({ correct }) => Number(correct === true));
  const unsure = weightedMean(replies, ({ distance }) => Number(distance === null));
  return {
    ...row,
    accuracy: refined(row.accuracy, accuracy),
    unsure: refined(row.unsure, unsure),
    format_kept: refinedShare(row.format_kept, replies.length),
  };
}

function weightedMean(rows: readonly DetailRow[], valueOf: (row: DetailRow) => number): number {
  return sum(rows.map((row) => row.weight * valueOf(row))) / sum(rows.map(({ weight }) => weight));
}

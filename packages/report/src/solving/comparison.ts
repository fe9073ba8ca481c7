import { counted, dollars, listSome, percent } from '@swarph/base';
import type { Pair } from '@swarph/engine';
import type { ResultComparison, ResultScore } from '@swarph/swe';
import { type Blocks, type Text, group, paragraph, paragraphs, table } from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { NO_FIGURE, countText, wholeTable } from '../rubric/table.ts';
import { costText } from '../text/figures.ts';
import { percentIntervalText } from '../text/intervals.ts';
import { measureOf, pairCells } from '../text/measures.ts';
import type { Paint } from '../text/terminal.ts';

const MOST_REPLAYS = 5;

export type Result = Omit<ResultScore, 'file'>;

export function resultTable(results: readonly Result[]): Blocks {
  const rows = results.map(({ label, resolved, instances, interval, unsure, cost_usd, usd_per_resolve }) => [
    label,
    countText(resolved, instances, unsure),
    instances > unsure ? percent(resolved / instances) : NO_FIGURE,
    interval ? percentIntervalText(interval, 1) : NO_FIGURE,
    costText(cost_usd),
    resolved > 0 ? costText(usd_per_resolve) : NO_FIGURE,
  ]);
  return wholeTable('Results', ['Result', 'Resolved', 'Rate', '95% interval', 'Cost', 'Per resolve'], rows, 'lr');
}

export function describePairs(pairs: readonly Pair[]): Blocks {
  if (pairs.length === 0) return null;
  const measure = measureOf({ partial_credit: false });
  const header = ['a', 'b', 'a - b', '95% interval', 'p', ''].map((text) => ({ text }));
  const rows = pairs.map((pair) => [pair.a, pair.b, ...pairCells(pair, measure, 'instances')]);
  return group(
    paragraph('Differences in points, by a paired test corrected for their number'),
    table({ name: 'Differences', header, rows, align: 'llrrrl' }),
  );
}

export function comparisonText(comparison: ResultComparison, paint: Paint): string {
  const { instances, results, pairs } = comparison;
  const [{ a, b, only_a, only_b }] = pairs as [ResultComparison['pairs'][number]];
  const only = (own: string, other: string, ids: string[]): Text =>
    ids.length > 0 && `${own} resolves ${counted(ids.length, 'instance')} that ${other} does not: ${listSome(ids)}`;
  const blocks = [
    group(paragraph(`On ${counted(instances, 'instance')}:`), resultTable(results)),
    describePairs(pairs),
    results.some(({ unsure }) => unsure > 0) &&
      paragraph(
        'An unsure instance has no verdict, and counts as not resolved. Intervals and p count such instances both ways.',
      ),
    group(
      paragraphs([only(a, b, only_a), only(b, a, only_b), '--json lists the instances that differ, for every pair.']),
    ),
    describeReplays(comparison),
  ];
  return toTerminal(blocks, paint);
}

function describeReplays({ instances, results, cascade_replays: replays }: ResultComparison): Blocks {
  if (replays.length === 0) return null;
  const best = replays.toSorted((x, y) => y.resolved - x.resolved).slice(0, MOST_REPLAYS);
  const rows = best.map(({ light, strong, resolved, cost_ratio: ratio }) => {
    const alone = results.find(({ label }) => label === strong)!;
    return [`${light} → ${strong}`, percent(resolved / instances), dollars(alone.cost_usd! * ratio), percent(ratio)];
  });
  return group(
    paragraph("A cascade's ceiling. This is a replay with a perfect check, and no measurement:"),
    table({ name: 'Cascades', header: ['Cascade', 'Rate', 'Cost', 'Of the strong one'], rows, align: 'lr' }),
  );
}

import { counted, dollars, listSome, percent } from '@swarph/base';
import type { Pair } from '@swarph/engine';
import type { ResultComparison, ResultScore } from '@swarph/swe';
import { NO_FIGURE, type Table, countText } from '../rubric/table.ts';
import { costText } from '../text/figures.ts';
import { grid } from '../text/grid.ts';
import { percentIntervalText } from '../text/intervals.ts';
import { measureOf, pairCells } from '../text/measures.ts';
import { type Paint, plain } from '../text/terminal.ts';

const MOST_REPLAYS = 5;

export function resultTable(results: readonly Omit<ResultScore, 'file'>[]): Table {
  const rows = results.map(({ label, resolved, instances, interval, unsure, cost_usd, usd_per_resolve }) => [
    label,
    countText(resolved, instances, unsure),
    instances > 0 ? percent(resolved / instances) : NO_FIGURE,
    interval ? percentIntervalText(interval, 1) : NO_FIGURE,
    costText(cost_usd),
    resolved > 0 ? costText(usd_per_resolve) : NO_FIGURE,
  ]);
  return { rows: [['Result', 'Resolved', 'Rate', '95% interval', 'Cost', 'Per resolve'], ...rows], align: 'lr' };
}

export function pairsText(pairs: readonly Pair[], paint: Paint): string {
  const measure = measureOf({ partial_credit: false });
  const rows = pairs.map((pair) => [pair.a, pair.b, ...pairCells(pair, measure, 'instances')]);
  return [
    'Differences in points, by a paired test corrected for their number',
    grid([['a', 'b', 'a - b', '95% interval', 'p', ''], ...rows], 'llrrrl', paint),
  ].join('\n');
}

export function comparisonText({ instances, results, pairs, cascade_replays }: ResultComparison, paint: Paint): string {
  const { rows, align } = resultTable(results);
  const [{ a, b, only_a, only_b }] = pairs as [ResultComparison['pairs'][number]];
  const only = (own: string, other: string, ids: string[]): string[] =>
    ids.length > 0
      ? [plain(`${own} resolves ${counted(ids.length, 'instance')} that ${other} does not: ${listSome(ids)}`)]
      : [];
  const best = cascade_replays.toSorted((x, y) => y.resolved - x.resolved).slice(0, MOST_REPLAYS);
  const replays = best.map(({ light, strong, resolved, cost_ratio }) => {
    const alone = results.find(({ label }) => label === strong)!;
    return [
      `${light} → ${strong}`,
      percent(resolved / instances),
      dollars(alone.cost_usd! * cost_ratio),
      percent(cost_ratio),
    ];
  });
  return [
    `On ${counted(instances, 'instance')}:\n${grid(rows, align, paint)}`,
    pairsText(pairs, paint),
    ...(results.some(({ unsure }) => unsure > 0)
      ? [
          'An unsure instance has no verdict, and counts as not resolved. Intervals and p count such instances both ways.',
        ]
      : []),
    [...only(a, b, only_a), ...only(b, a, only_b), '--json lists the instances that differ, for every pair.'].join(
      '\n',
    ),
    ...(replays.length > 0
      ? [
          `A cascade's ceiling. This is a replay with a perfect check, ` +
            `and no measurement:\n${grid([['Cascade', 'Rate', 'Cost', 'Of the strong one'], ...replays], 'lr', paint)}`,
        ]
      : []),
  ].join('\n\n');
}

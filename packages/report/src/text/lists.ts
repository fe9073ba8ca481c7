import { withCommas } from '@swarph/base';
import type { PriceTable } from '@swarph/models';
import type { RegistryEntry } from '@swarph/packs';
import { grid } from './grid.ts';
import { type Paint, plain } from './terminal.ts';

export function registryText(entries: readonly RegistryEntry[], paint: Paint): string {
  const rows = entries
    .filter((entry) => 'theme' in entry)
    .map(({ theme, tasks, types, has_replies, shipped, file }) => [
      theme,
      withCommas(tasks),
      types.join(', '),
      has_replies ? 'recorded' : 'none',
      shipped ? '(ships with swarph)' : file,
    ]);
  return grid([['theme', 'tasks', 'types', 'replies', 'file'], ...rows], 'lrl', paint);
}

export function pricesText({ prices, fetched_at }: PriceTable, paint: Paint): string {
  const amount = (dollars: number | undefined): string =>
    dollars === undefined ? '' : String(Number(dollars.toPrecision(6)));
  const rows = Object.entries(prices).map(([id, price]) => [
    id,
    amount(price.in_per_mtok),
    amount(price.cached_in_per_mtok),
    amount(price.out_per_mtok),
  ]);
  const source = `Dollars per million tokens, from OpenRouter at ${plain(fetched_at)}.`;
  return `${rows.length > 0 ? grid([['model', 'in', 'cached in', 'out'], ...rows], 'lr', paint) : 'No model matches.'}\n${source}`;
}

import { SwarphError, swarphHome } from '@swarph/base';
import { readPrices, refreshPrices } from '@swarph/models';
import { pricesText } from '@swarph/report';
import { type Outcome, printResult } from '../output.ts';

export default async function prices(flags: { refresh?: boolean; grep?: string; json?: boolean }): Promise<Outcome> {
  const home = await swarphHome(process.env);
  const table = flags.refresh ? await refreshPrices({ env: process.env, home }) : readPrices(home);
  if (!table) throw new SwarphError('there is no price table yet. Fetch one with `swarph bench prices --refresh`.');
  const wanted = flags.grep?.toLowerCase() ?? '';
  const matching = Object.entries(table.prices).filter(([id]) => id.toLowerCase().includes(wanted));
  printResult({ ...table, prices: Object.fromEntries(matching) }, flags.json, pricesText);
  return 'passed';
}

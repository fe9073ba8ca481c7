import { SwarphError, swarphHome } from '@swarph/base';
import { EXAMPLE_MODELS, readPrices, refreshPrices } from '@swarph/models';
import { pricesText } from '@swarph/report';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG } from '../flags.ts';
import { type Outcome, printResult } from '../output.ts';

export function addCommand(bench: Command): void {
  bench
    .command('prices')
    .description('show the price table')
    .option('--refresh', "download current prices from OpenRouter's model list")
    .option('--grep <text>', 'only models whose id contains this text')
    .option(...JSON_FLAG)
    .addHelpText('after', examples(`bench prices --refresh --grep ${EXAMPLE_MODELS.strong}`))
    .action(asAction(prices));
}

async function prices(flags: { refresh?: boolean; grep?: string; json?: boolean }): Promise<Outcome> {
  const home = await swarphHome(process.env);
  const table = flags.refresh ? await refreshPrices({ env: process.env, home }) : readPrices(home);
  if (!table) throw new SwarphError('there is no price table yet. Fetch one with `swarph bench prices --refresh`.');
  const wanted = flags.grep?.toLowerCase() ?? '';
  const matching = Object.entries(table.prices).filter(([id]) => id.toLowerCase().includes(wanted));
  printResult({ ...table, prices: Object.fromEntries(matching) }, flags.json, pricesText);
  return 'passed';
}

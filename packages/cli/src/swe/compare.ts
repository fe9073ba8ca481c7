import { comparisonText } from '@swarph/report';
import { compareResults } from '@swarph/swe';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG } from '../flags.ts';
import { type Outcome, printResult, warn } from '../output.ts';

export function addCommand(swe: Command): void {
  swe
    .command('compare')
    .description('compare results side by side, with intervals, paired tests and costs')
    .argument(
      '<results...>',
      'runs (an id, "latest", a folder or solve.json), grades, official summaries, or per-instance files',
    )
    .option('--shared', 'compare only the instances that all results have in common')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('swe compare previous latest', 'swe compare mine/solve.json official-summary.json'))
    .action(asAction(compare));
}

async function compare(names: string[], flags: { json?: boolean; shared?: boolean }): Promise<Outcome> {
  const comparison = await compareResults(names, { shared: flags.shared });
  printResult(comparison, flags.json, comparisonText);
  comparison.warnings.forEach(warn);
  return 'passed';
}

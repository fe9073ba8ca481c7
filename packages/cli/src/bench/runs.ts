import { listSavedRuns } from '@swarph/bench';
import { savedRunsText } from '@swarph/report';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, number } from '../flags.ts';
import { type Outcome, printResult, warn } from '../output.ts';

export function addCommand(bench: Command): void {
  bench
    .command('runs')
    .description('show saved runs, newest first')
    .option('--last <n>', 'how many', number, 20)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bench runs --last 5'))
    .action(asAction(runs));
}

async function runs(flags: { last: number; json?: boolean }): Promise<Outcome> {
  printResult(await listSavedRuns(process.env, flags.last, warn), flags.json, savedRunsText);
  return 'passed';
}

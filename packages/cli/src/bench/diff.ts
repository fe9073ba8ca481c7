import { type DiffOptions, diffSavedRuns } from '@swarph/bench';
import { diffMarkdown, diffText } from '@swarph/report';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { number, withReportFlags } from '../flags.ts';
import { type Outcome, complain, printResult, warn } from '../output.ts';

export function addCommand(bench: Command): void {
  const command = bench
    .command('diff')
    .description('compare two runs task by task, and fail on a real regression')
    .argument('<before>', 'a run: its id, "previous", its folder, or a file from --report json')
    .argument('<after>', 'the run to compare with it, in the same forms or "latest"')
    .option('--margin <share>', 'pass only if any drop is shown to be within this margin; 0.02 is 2 points', number)
    .option('--min-accuracy <share>', 'fail below this accuracy, such as 0.9', number);
  withReportFlags(command, ['markdown'])
    .addHelpText('after', examples('bench diff previous latest'))
    .action(asAction(diff));
}

async function diff(before: string, after: string, flags: DiffOptions & { report: string }): Promise<Outcome> {
  const result = await diffSavedRuns([before, after], { ...flags, env: process.env });
  printResult(result, flags.report === 'json', flags.report === 'markdown' ? diffMarkdown : diffText);
  result.warnings.forEach(warn);
  result.errors.forEach(complain);
  return result.outcome;
}

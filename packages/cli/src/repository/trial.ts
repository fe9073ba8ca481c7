import { EXAMPLE_MODELS } from '@swarph/models';
import { type TrialOptions, runTrial } from '@swarph/repo';
import { painter, trialText } from '@swarph/report';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { printResult } from '../output.ts';
import { type FlagsOf, MODEL_NAME, runWithFlags, withRepositoryFlags } from './flags.ts';

export function addCommand(program: Command): void {
  const command = program
    .command('trial')
    .description('try a model on one goal, in a private checkout of your repository')
    .requiredOption('--model <model>', `the model or agent program to try: ${MODEL_NAME}`)
    .option('--goal <text>', 'what to do (default: the highest-ranked open goal in the goals file)')
    .addOption(new Option('--goals <file>', 'the goals file, as it is at HEAD (default: goals.yaml)').conflicts('goal'))
    .option('--allow <glob...>', "the only paths that it may change, from the repository's root");
  withRepositoryFlags(command)
    .addHelpText(
      'after',
      examples(
        `trial --model ${EXAMPLE_MODELS.cheap} --goal 'Round prices half up' --allow 'src/**' --verify 'node --test'`,
      ),
    )
    .action(asAction(trial));
}

async function trial(flags: FlagsOf<TrialOptions>): Promise<CommandResult> {
  const report = await runWithFlags(flags, runTrial);
  printResult(report, flags.json, trialText);
  return { outcome: report.outcome, summary: trialText(report, painter(false)) };
}

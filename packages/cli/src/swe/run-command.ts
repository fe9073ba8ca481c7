import { EXAMPLE_MODELS } from '@swarph/models';
import { type Command, Option } from 'commander';
import { examples, lazily, list, number, withCallFlags, withMoneyFlags, withReportFlags } from '../flags.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { withInstanceFlags } from './flags.ts';

/** The flags that `swe run` and `swe reproduce` share. */
export function withSolveFlags(command: Command): Command {
  return withMoneyFlags(withCallFlags(command, { concurrency: 'attempts at once (default: 4)' }))
    .optionsGroup('Limits:')
    .option('--max-steps <n>', "a model's replies in one session (default: 75)", number)
    .option('--max-minutes <n>', "for one model's work on one instance (default: 45)", number)
    .option('--max-attempt-usd <dollars>', 'for one diagnosis or attempt (default: 3)', number)
    .option('--command-timeout <seconds>', "for one of a model's commands (default: 240)", number);
}

export function addRunCommand(swe: Command): void {
  const run = swe
    .command('run')
    .description('have a model solve instances, alone or after another has diagnosed them, and grade the patches')
    .requiredOption(
      '--models, --model <list>',
      'the implementer, or several with commas between them: id[:backend[:label]]',
      list,
    )
    .option('--diagnose-model <model>', 'a stronger model that finds the cause first, read-only')
    .option('--escalate-model <model>', 'a stronger model that takes over where verification fails or proves nothing')
    .option('--until-decided', 'drop beaten configurations, and stop when one is left')
    .option('--diagnosis <file>', "saved diagnoses: an earlier run's --out folder, or a text file for one instance")
    .addOption(
      new Option('--tests <mode>', 'whether models see the gold tests')
        .choices(['hidden', 'visible'])
        .default('hidden'),
    )
    .option('--knowledge', 'recall what earlier work taught about the repository')
    .option('--out <dir>', 'write predictions, reports, diagnoses, trajectories and costs here too')
    .option('--force', 'replace another run in the --out folder');
  withReportFlags(run, ['html'])
    .option('--no-cache', 'start anew even where an earlier run has done the work')
    .optionsGroup('The critic:')
    .option('--critic-model <model>', 'a model that also reads each patch')
    .option('--pause-on-flag', 'hold a flagged attempt, ungraded, while the rest go on')
    .option('--approve <list>', 'grade the held attempts on these instances', list)
    .option('--reject <list>', 'count the held attempts on these instances as having no patch', list);
  withQueueFlags(withSolveFlags(withInstanceFlags(run)))
    .addHelpText(
      'after',
      examples(
        `swe run --instances ladder --model ${EXAMPLE_MODELS.cheap} --dry-run`,
        `swe run --instances lite --ids pylint-dev__pylint-5859 --diagnose-model ${EXAMPLE_MODELS.strong} --model ${EXAMPLE_MODELS.cheap} --max-usd 2`,
      ),
    )
    .action(lazily(() => import('./run.ts')));
}

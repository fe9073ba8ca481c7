import { EXAMPLE_MODELS } from '@swarph/models';
import { type Command, Option } from 'commander';
import { JSON_FLAG, examples, lazily } from '../flags.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { withInstanceFlags } from './flags.ts';
import { withSolveFlags } from './run-command.ts';

export function addRubricCommands(swe: Command): void {
  swe
    .command('compare')
    .description('set results side by side, with intervals, paired tests and costs')
    .argument(
      '<results...>',
      'runs (an id, "latest", a folder or solve.json), grades, official summaries, or per-instance files',
    )
    .option(...JSON_FLAG)
    .addHelpText('after', examples('swe compare previous latest', 'swe compare mine/solve.json official-summary.json'))
    .action(lazily(() => import('./compare.ts')));

  swe
    .command('rubric')
    .description('write the tables of RUBRIC.md from result files, and keep the prose around them')
    .option('--check', 'write nothing, and reject if a table is stale')
    .option('--results <dir>', 'holds the solve.json of each run, under any name', 'benchmarks/results')
    .option('--file <file>', 'the page', 'benchmarks/RUBRIC.md')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('swe rubric', 'swe rubric --check'))
    .action(lazily(() => import('./rubric.ts')));

  const reproduce = swe
    .command('reproduce')
    .description("run OpenSwarm's hybrid experiment on three pylint instances of lite, with both models alone too")
    .option('--model <model>', 'the light implementer (default: deepseek/deepseek-v4-flash)')
    .option('--diagnose-model <model>', `the frontier diagnoser (default: openai/${EXAMPLE_MODELS.strong})`)
    .option('--escalate-model <model>', 'add a cascade, in which this model takes over from the implementer')
    .addOption(
      new Option('--tests <mode>', 'whether models see the gold tests')
        .choices(['hidden', 'visible'])
        .default('visible'),
    )
    .option('--yes', 'accept the estimate without being asked')
    .addOption(
      new Option(
        '--published <dir>',
        "call no model, and regrade OpenSwarm's prediction files in this folder",
      ).conflicts(['model', 'diagnoseModel', 'tests', 'dryRun']),
    )
    .option('--out <dir>', 'write the results here too')
    .option('--force', 'replace another run in the --out folder')
    .option('--no-cache', 'start anew even where an earlier run has done the work')
    .option(...JSON_FLAG);
  withQueueFlags(withSolveFlags(withInstanceFlags(reproduce)), ['published'])
    .setOptionValueWithSource('instances', 'lite', 'default')
    .addHelpText(
      'after',
      examples('swe reproduce --max-usd 20', 'swe reproduce --published OpenSwarm/benchmarks/results'),
    )
    .action(lazily(() => import('./reproduce.ts')));
}

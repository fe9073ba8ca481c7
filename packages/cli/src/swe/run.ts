import { EXAMPLE_MODELS } from '@swarph/models';
import { jsonText, solveText } from '@swarph/report';
import { type SolveOptions, type Solved, estimateSolve, summariesOf } from '@swarph/swe';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { printEstimate } from '../dry-run.ts';
import { list, number, withReportFlags } from '../flags.ts';
import { paint, print, printVerbatim } from '../output.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { type InstanceFlags, instanceOptions, withInstanceFlags } from './flags.ts';
import { outcomeOfSolving, solveWithProgress, withSolveFlags } from './solving.ts';

interface RunFlags extends InstanceFlags, Omit<SolveOptions, 'configurations' | keyof InstanceFlags> {
  model: string[];
  diagnoseModel?: string;
  escalateModel?: string;
  timeout?: number;
  report: 'table' | 'json' | 'html';
  dryRun?: boolean;
}

export function addCommand(swe: Command): void {
  const command = swe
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
    .option(
      '--margin <share>',
      'with --until-decided: stop when one is within this of the best; 0.02 is 2 points',
      number,
    )
    .option('--diagnosis <file>', "saved diagnoses: an earlier run's --out folder, or a text file for one instance")
    .addOption(
      new Option('--tests <mode>', 'whether models see the gold tests')
        .choices(['hidden', 'visible'])
        .default('hidden'),
    )
    .option('--knowledge', 'recall what earlier work taught about the repository')
    .option('--out <dir>', 'write predictions, reports, diagnoses, trajectories and costs here too')
    .option('--force', 'replace another run in the --out folder');
  withReportFlags(command, ['html'])
    .option('--no-cache', 'start anew even where an earlier run has done the work')
    .optionsGroup('The critic:')
    .option('--critic-model <model>', 'a model that also reads each patch')
    .option('--pause-on-flag', 'hold a flagged attempt, ungraded, while the rest go on')
    .option('--approve <list>', 'grade the held attempts on these instances', list)
    .option('--reject <list>', 'count the held attempts on these instances as having no patch', list);
  withQueueFlags(withSolveFlags(withInstanceFlags(command)))
    .addHelpText(
      'after',
      examples(
        `swe run --instances ladder --model ${EXAMPLE_MODELS.cheap} --dry-run`,
        `swe run --instances lite --ids pylint-dev__pylint-5859 --diagnose-model ${EXAMPLE_MODELS.strong} --model ${EXAMPLE_MODELS.cheap} --max-usd 2`,
      ),
    )
    .action(asAction(run));
}

async function run(flags: RunFlags): Promise<CommandResult> {
  const { diagnoseModel, escalateModel } = flags;
  const configurations = flags.model.map((model) => ({ model, diagnoseModel, escalateModel }));
  const options = {
    ...flags,
    ...instanceOptions(flags),
    configurations,
    env: process.env,
    timeoutSeconds: flags.timeout,
  };
  if (flags.dryRun) return printEstimate(await estimateSolve(options), flags);
  const solved = await solveWithProgress(options);
  const { report, costs } = solved;
  if (flags.report === 'html') printVerbatim((await import('../pages.ts')).solveHtml(solved));
  else print(flags.report === 'json' ? asJson(solved) : solveText(report, summariesOf(report), costs, paint));
  return outcomeOfSolving(solved);
}

/** With one configuration, its official summary is at the top, as `swe grade` prints it. */
function asJson({ report, costs }: Solved): string {
  const summaries = summariesOf(report);
  const [only] = summaries.size === 1 ? summaries.values() : [];
  return jsonText({ ...only, ...report, summaries: Object.fromEntries(summaries), costs });
}

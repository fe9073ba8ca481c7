import { SwarphError } from '@swarph/base';
import { EXAMPLE_MODELS } from '@swarph/models';
import { estimateLines, jsonText, solveText } from '@swarph/report';
import {
  DEFAULT_MARGIN,
  type SolveOptions,
  type Solved,
  compareConfigurations,
  configurationsFor,
  estimateSolve,
  figuresOf,
  solveInstances,
  summariesOf,
} from '@swarph/swe';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { printEstimate } from '../dry-run.ts';
import { list, number, withCallFlags, withMoneyFlags, withReportFlags } from '../flags.ts';
import { withProgress } from '../model-work.ts';
import { askYesOrNo, canAsk, complain, note, paint, print, printVerbatim, warn } from '../output.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { type InstanceFlags, instanceOptions, withInstanceFlags } from './flags.ts';

export interface RunFlags extends InstanceFlags, Omit<SolveOptions, 'configurations' | keyof InstanceFlags> {
  model: string[];
  strongModel?: string;
  diagnoseModel?: string;
  escalateModel?: string;
  timeout?: number;
  report: 'table' | 'json' | 'html';
  dryRun?: boolean;
  confirm?: boolean;
  yes?: boolean;
}

export function addCommand(swe: Command): void {
  const { cheap, strong } = EXAMPLE_MODELS;
  const command = swe
    .command('run')
    .description('have models or agents solve instances, alone or together, grade the patches, and recommend one');
  withQueueFlags(withRunFlags(command))
    .addHelpText(
      'after',
      examples(
        `swe run --instances ladder --model ${cheap} --dry-run`,
        `swe run --instances ladder --model ${cheap} --strong-model ${strong} --max-usd 20`,
        `swe run --instances lite --ids pylint-dev__pylint-5859 --diagnose-model ${strong} --model ${cheap} --max-usd 2`,
      ),
    )
    .action(asAction(run));
}

export function withRunFlags(command: Command): Command {
  command
    .requiredOption(
      '--models, --model <list>',
      'the comma-separated models that write the patches, each as id[:backend[:label]]',
      list,
    )
    .option(
      '--strong-model <model>',
      'compare four configurations: each model alone, this model diagnosing (hybrid), and this model taking over failures (cascade)',
    )
    .option('--diagnose-model <model>', 'a stronger model that finds the cause first, read-only')
    .option('--escalate-model <model>', 'a stronger model that takes over where verification fails or proves nothing')
    .option('--margin <share>', 'how far behind the best a recommended configuration may be (default: 0.1)', number)
    .option('--until-decided', 'drop beaten configurations, and stop when one is left, or one is within --margin')
    .option('--diagnosis <file>', "saved diagnoses: an earlier run's --out folder, or a text file for one instance")
    .addOption(
      new Option('--tests <mode>', 'whether models see the gold tests')
        .choices(['hidden', 'visible'])
        .default('hidden'),
    )
    .option('--knowledge', 'show models the saved outcomes of earlier work on the repository')
    .option('--confirm', 'show the estimate, and ask before spending')
    .option('--yes', 'with --confirm: accept the estimate without being asked')
    .option('--out <dir>', 'also write predictions, reports, diagnoses, trajectories and costs to this folder')
    .option('--force', 'replace another run in the --out folder');
  withReportFlags(command, ['html'])
    .option('--no-cache', 'start from scratch even where an earlier run has done the work')
    .optionsGroup('The critic:')
    .option('--critic-model <model>', 'a model that also reviews each patch')
    .option('--pause-on-flag', 'hold a flagged attempt, ungraded, while the rest continue')
    .option('--approve <list>', 'grade the patches that were held on these instances', list)
    .option('--reject <list>', 'count the held attempts on these instances as having no patch', list);
  return withMoneyFlags(withCallFlags(withInstanceFlags(command), { concurrency: 'attempts at once (default: 4)' }))
    .optionsGroup('Limits:')
    .option('--max-steps <n>', 'the most model replies in one session (default: 75)', number)
    .option('--max-minutes <n>', "time limit for one model's work on one instance (default: 45)", number)
    .option('--max-attempt-usd <dollars>', 'spending limit for one diagnosis or attempt (default: 3)', number)
    .option('--command-timeout <seconds>', 'time limit for each command that a model runs (default: 240)', number);
}

export async function run(flags: RunFlags): Promise<CommandResult> {
  const options = optionsFrom(flags);
  if (flags.dryRun) return printEstimate(await estimateSolve(options), flags);
  if (flags.confirm) await agreeToEstimate(options, flags.yes);
  const solved = await withProgress(flags, (controls) => solveInstances({ ...options, ...controls, onWarning: warn }));
  if (flags.report === 'html') printVerbatim((await import('../pages.ts')).solveHtml(solved));
  else print(flags.report === 'json' ? asJson(solved) : solveText(figuresOf(solved.report), solved.costs, paint));
  return outcomeOf(solved);
}

function optionsFrom(flags: RunFlags): SolveOptions {
  const hasStrongModel = flags.strongModel !== undefined;
  if (hasStrongModel && flags.diagnosis !== undefined)
    throw new SwarphError(
      '--diagnosis would reach the models that are to work alone. Leave it out, or --strong-model.',
    );
  return {
    ...flags,
    ...instanceOptions(flags),
    configurations: configurationsFor({ ...flags, models: flags.model }),
    margin: flags.margin ?? (hasStrongModel ? DEFAULT_MARGIN : undefined),
    env: process.env,
    timeoutSeconds: flags.timeout,
  };
}

async function agreeToEstimate(options: SolveOptions, isAgreed: boolean | undefined): Promise<void> {
  estimateLines(await estimateSolve(options)).forEach(note);
  if (isAgreed) return;
  if (!canAsk()) {
    throw new SwarphError('there is no terminal to ask on, and nothing was spent. Add --yes to accept the estimate.');
  }
  if (!(await askYesOrNo('Run it?'))) throw new SwarphError('cancelled. Nothing was spent.');
}

/** With one configuration, its official summary is at the top, as `swe grade` prints it. */
function asJson({ report, costs }: Solved): string {
  const summaries = summariesOf(report);
  const [only] = summaries.size === 1 ? summaries.values() : [];
  const comparison = compareConfigurations(report) ?? undefined;
  return jsonText({ ...only, ...report, summaries: Object.fromEntries(summaries), comparison, costs });
}

/** Says where the run is and what it lacks. Low scores are no failure. */
function outcomeOf({ report, folders }: Solved): CommandResult {
  note(`Saved in ${folders.join(' and ')}`);
  report.errors.forEach(complain);
  const resolved = [...summariesOf(report)].map(
    ([label, { resolved_instances, submitted_instances }]) =>
      `${label}: ${resolved_instances} of ${submitted_instances} resolved`,
  );
  const held = report.attempts
    .filter(({ outcome }) => outcome === 'held')
    .map(({ instance_id }) => `Held for a person: ${instance_id}`);
  const summary = [...resolved, ...held].join('\n');
  if (report.ok) return { outcome: 'passed', summary };
  note('Finished steps are kept: the same command, without --no-cache, goes on from there.');
  return { outcome: 'not-run', summary };
}

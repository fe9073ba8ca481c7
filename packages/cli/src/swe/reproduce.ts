import { SwarphError } from '@swarph/base';
import { EXAMPLE_MODELS } from '@swarph/models';
import { experimentEstimateLines, gradeLine, hybridText, regradeText, solveText } from '@swarph/report';
import {
  type ExperimentOptions,
  type RegradeOptions,
  type SolveOptions,
  describeStandIn,
  estimateSolve,
  experimentOptions,
  hybridComparisonsOf,
  regradePublished,
  summariesOf,
} from '@swarph/swe';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { printEstimate } from '../dry-run.ts';
import { JSON_FLAG } from '../flags.ts';
import { interruptibly } from '../long-work.ts';
import { type Outcome, askYesOrNo, canAsk, complain, note, paint, printResult } from '../output.ts';
import { withQueueFlags } from '../queue-flags.ts';
import { type InstanceFlags, instanceOptions, withInstanceFlags } from './flags.ts';
import { outcomeOfSolving, solveWithProgress, withSolveFlags } from './solving.ts';

interface ReproduceFlags extends InstanceFlags, Omit<ExperimentOptions, keyof InstanceFlags> {
  published?: string;
  timeout?: number;
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function addCommand(swe: Command): void {
  const command = swe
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
  withQueueFlags(withSolveFlags(withInstanceFlags(command)), ['published'])
    .setOptionValueWithSource('instances', 'lite', 'default')
    .addHelpText(
      'after',
      examples('swe reproduce --max-usd 20', 'swe reproduce --published OpenSwarm/benchmarks/results'),
    )
    .action(asAction(reproduce));
}

async function reproduce(flags: ReproduceFlags): Promise<CommandResult> {
  const given = { ...flags, ...instanceOptions(flags), env: process.env, timeoutSeconds: flags.timeout };
  if (flags.published !== undefined) return regrade(flags.published, given, flags.json);

  const options = experimentOptions(given);
  const standIn = describeStandIn(given);
  if (standIn) note(standIn);
  if (flags.dryRun) return printEstimate(await estimateSolve(options), flags);
  await agreeToEstimate(options, flags.yes);
  const solved = await solveWithProgress(options);
  const { report, costs } = solved;
  const summaries = summariesOf(report);
  const hybrids = hybridComparisonsOf([report]);
  printResult(
    { ...report, summaries: Object.fromEntries(summaries), costs, hybrids },
    flags.json,
    () => `${solveText(report, summaries, costs, paint)}\n\n${hybridText(hybrids, paint)}`,
  );
  return outcomeOfSolving(solved);
}

async function agreeToEstimate(options: SolveOptions, isAgreed: boolean | undefined): Promise<void> {
  experimentEstimateLines(await estimateSolve(options)).forEach(note);
  if (isAgreed) return;
  if (!canAsk()) {
    throw new SwarphError('there is no terminal to ask on, and nothing was spent. Add --yes to accept the estimate.');
  }
  if (!(await askYesOrNo('Run it?'))) throw new SwarphError('cancelled. Nothing was spent.');
}

async function regrade(folder: string, options: RegradeOptions, asJson: boolean | undefined): Promise<Outcome> {
  const result = await interruptibly((signal) =>
    regradePublished(folder, { ...options, signal, onGraded: (...progress) => note(gradeLine(...progress)) }),
  );
  printResult(result, asJson, regradeText);
  result.errors.forEach(complain);
  if (result.predictions.some(({ agrees }) => agrees === false)) return 'rejected';
  return result.ok ? 'passed' : 'not-run';
}

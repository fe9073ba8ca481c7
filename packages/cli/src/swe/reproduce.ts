import type { CommandResult } from '../flags.ts';

import { SwarphError } from '@swarph/base';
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
import { printEstimate } from '../dry-run.ts';
import { interruptibly } from '../long-work.ts';
import { type Outcome, askYesOrNo, canAsk, complain, note, paint, printResult } from '../output.ts';
import { type InstanceFlags, instanceOptions } from './flags.ts';
import { outcomeOfSolving, solveWithProgress } from './solving.ts';

interface ReproduceFlags extends InstanceFlags, Omit<ExperimentOptions, keyof InstanceFlags> {
  published?: string;
  timeout?: number;
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export default async function reproduce(flags: ReproduceFlags): Promise<CommandResult> {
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

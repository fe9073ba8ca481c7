import type { CommandResult } from '../flags.ts';

import { jsonText, solveText } from '@swarph/report';
import { type SolveOptions, type Solved, estimateSolve, summariesOf } from '@swarph/swe';
import { printEstimate } from '../dry-run.ts';
import { paint, print, printVerbatim } from '../output.ts';
import { type InstanceFlags, instanceOptions } from './flags.ts';

import { outcomeOfSolving, solveWithProgress } from './solving.ts';

interface RunFlags extends InstanceFlags, Omit<SolveOptions, 'configurations' | keyof InstanceFlags> {
  model: string[];
  diagnoseModel?: string;
  escalateModel?: string;
  timeout?: number;
  report: 'table' | 'json' | 'html';
  dryRun?: boolean;
}

export default async function run(flags: RunFlags): Promise<CommandResult> {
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

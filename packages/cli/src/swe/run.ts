import { jsonText, solveHtml, solveText } from '@swarph/report';
import { type SolveOptions, type Solved, summariesOf } from '@swarph/swe';
import { type Outcome, paint, print } from '../output.ts';
import { type InstanceFlags, instanceOptions } from './flags.ts';
import { shownSolve } from './shown-solve.ts';
import { outcomeOfSolving, printDryRun, solveWithProgress } from './solving.ts';

interface RunFlags extends InstanceFlags, Omit<SolveOptions, 'arms' | keyof InstanceFlags> {
  model: string[];
  diagnoseModel?: string;
  timeout?: number;
  report: 'table' | 'json' | 'html';
  dryRun?: boolean;
}

const FORMATS: Record<RunFlags['report'], (solved: Solved) => string | Promise<string>> = {
  table: ({ report, costs }) => solveText(report, summariesOf(report), costs, paint),
  json: asJson,
  html: ({ report, folders }) => solveHtml(shownSolve(report, folders[0]!)),
};

export default async function run(flags: RunFlags): Promise<Outcome> {
  const arms = flags.model.map((model) => ({ model, diagnoseModel: flags.diagnoseModel }));
  const options = { ...flags, ...instanceOptions(flags), arms, env: process.env, timeoutSeconds: flags.timeout };
  if (flags.dryRun) return printDryRun(options, flags.report === 'json');
  const solved = await solveWithProgress(options);
  print(await FORMATS[flags.report](solved));
  return outcomeOfSolving(solved);
}

/** With one configuration, its official summary is at the top, as `swe grade` prints it. */
function asJson({ report, costs }: Solved): string {
  const summaries = summariesOf(report);
  const [only] = summaries.size === 1 ? summaries.values() : [];
  return jsonText({ ...only, ...report, summaries: Object.fromEntries(summaries), costs });
}

import { type InstancePair, outcomesOf, tallyOf } from '../compare/outcomes.ts';
import type { SolveReport } from './solve-report.ts';
import { type RunComparison, type SolveSummary, compareConfigurations, summariesOf } from './summaries.ts';

/** A report with what is worked out from it, for printing. */
export interface SolveFigures {
  report: SolveReport;
  summaries: Map<string, SolveSummary>;
  /** Every configuration, the best first. Intervals allow for early stopping. */
  results: RunComparison['results'];
  /** Empty where `compareConfigurations` has none. */
  pairs: InstancePair[];
}

export function figuresOf(report: SolveReport): SolveFigures {
  const summaries = summariesOf(report);
  const results = [...summaries].map(([label, { interval }]) => {
    const attempts = report.attempts.filter(({ configuration }) => configuration === label);
    return { ...tallyOf(outcomesOf(attempts).values()), label, interval };
  });
  results.sort((a, b) => b.resolved - a.resolved);
  const pairs = report.finished ? compareConfigurations(report)?.pairs : undefined;
  return { report, summaries, results, pairs: pairs ?? [] };
}

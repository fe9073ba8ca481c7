import { type GradeSummary, summaryOf } from '../grade/index.ts';
import type { SolveReport } from './solve-report.ts';

export interface SolveSummary extends GradeSummary {
  /** Says why the figure cannot be set beside the leaderboard's, where that is so. */
  not_comparable: string | null;
}

/** The official summary of each configuration. A held attempt is incomplete there. */
export function summariesOf(report: SolveReport): Map<string, SolveSummary> {
  const reasons = [
    report.tests === 'visible' && 'the models saw the gold tests',
    report.knowledge && 'outcomes of earlier work were recalled',
  ].filter(Boolean);
  const notComparable = reasons.length > 0 ? `Not comparable with the leaderboard: ${reasons.join(', and ')}.` : null;

  return new Map(
    report.configurations.map(({ label }) => {
      const attempts = report.attempts.filter(({ configuration }) => configuration === label);
      const verdicts = attempts.flatMap(({ outcome, ...rest }) => (outcome === 'held' ? [] : [{ ...rest, outcome }]));
      return [label, { ...summaryOf(attempts, verdicts), not_comparable: notComparable }];
    }),
  );
}

import { hasVerdict, isResolved } from '@swarph/base';
import { type Interval, estimateMean } from '@swarph/engine';
import { type InstancePair, type Tally, compareOutcomes, outcomesOf, tallyOf } from '../compare/outcomes.ts';
import { type GradeSummary, summaryOf } from '../grade/index.ts';
import type { Attempt, SolveReport } from './solve-report.ts';

export interface SolveSummary extends GradeSummary {
  /** Those among `incomplete_ids` that wait for a person. */
  held_ids: string[];
  /** Exact, at 95%, for the share resolved of all attempts, and wide enough for any outcome of the unsure ones. */
  interval: Interval | null;
  /** Says why the figure cannot be set beside the leaderboard's, where that is so. */
  not_comparable: string | null;
  /** With hidden tests: how the loop's own verification compares with the grade, on attempts that have both. */
  verification: { agreed: number; verified_but_unresolved: number; resolved_but_unverified: number } | null;
}

/** The official summary of each configuration. A held attempt is incomplete there. */
export function summariesOf(report: SolveReport): Map<string, SolveSummary> {
  const reasons = [
    report.tests === 'visible' && 'the models saw the gold tests',
    report.knowledge && 'outcomes of earlier work were recalled',
    report.stopping?.decided && 'the run stopped once it was decided',
  ].filter(Boolean);
  const notComparable = reasons.length > 0 ? `Not comparable with the leaderboard: ${reasons.join(', and ')}.` : null;

  return new Map(
    report.configurations.map(({ label }) => {
      const attempts = report.attempts.filter(({ configuration }) => configuration === label);
      const verdicts = attempts.flatMap(({ outcome, ...rest }) => (outcome === 'held' ? [] : [{ ...rest, outcome }]));
      const summary = summaryOf(attempts, verdicts);
      const judged = attempts.filter(hasVerdict);
      const interval = intervalOf(attempts, report.stopping?.critical_z[label]);
      const held_ids = attempts.filter(({ outcome }) => outcome === 'held').map(({ instance_id }) => instance_id);
      const verification = report.tests === 'hidden' && judged.length > 0 ? compareVerification(judged) : null;
      return [label, { ...summary, held_ids, interval, not_comparable: notComparable, verification }];
    }),
  );
}

export interface RunComparison {
  /** The best first. */
  results: (Tally & { label: string })[];
  pairs: InstancePair[];
}

/** A run's configurations side by side. Null with one, and for a run that could stop early, which has pairs of its own. */
export function compareConfigurations({ configurations, attempts, stopping }: SolveReport): RunComparison | null {
  if (configurations.length < 2 || stopping) return null;
  const sides = configurations
    .map(({ label }) => {
      const outcomes = outcomesOf(attempts.filter(({ configuration }) => configuration === label));
      return { outcomes, result: { label, ...tallyOf(outcomes.values()) }, label };
    })
    .sort((a, b) => b.result.resolved - a.result.resolved);
  return { results: sides.map(({ result }) => result), pairs: compareOutcomes(sides).pairs };
}

/** Allowing for early stopping only ever widens the exact interval. */
function intervalOf(attempts: readonly Attempt[], z: number | undefined): Interval | null {
  const exact = tallyOf(outcomesOf(attempts).values()).interval;
  if (exact === null || z === undefined) return exact;
  const items = attempts.map(({ instance_id: id }) => ({ id }));
  const atLeast = attempts.map((attempt) => Number(isResolved(attempt)));
  const atMost = attempts.map((attempt) => Number(isResolved(attempt) || !hasVerdict(attempt)));
  const [low, high] = [estimateMean(items, atLeast, z).interval[0], estimateMean(items, atMost, z).interval[1]];
  return [Math.min(low, exact[0]), Math.max(high, exact[1])];
}

function compareVerification(judged: readonly Attempt[]): SolveSummary['verification'] {
  const count = (verified: boolean, resolved: boolean): number =>
    judged.filter((attempt) => attempt.verified === verified && isResolved(attempt) === resolved).length;
  return {
    agreed: count(true, true) + count(false, false),
    verified_but_unresolved: count(true, false),
    resolved_but_unverified: count(false, true),
  };
}

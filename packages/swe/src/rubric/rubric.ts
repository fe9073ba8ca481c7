import type { Interval } from '@swarph/engine';
import type { ResultScore } from '../compare/compare-results.ts';
import type { Recommendation, SolveReport } from '../solve/solve-report.ts';
import type { PublishedConfiguration } from './published/by-configuration.ts';
import type { Regrade } from './published/regrade.ts';

/** What the result files say, level by level. */
export interface Rubric {
  scores: Score[];
  /** Of L0 to L6, those where no attempt has a verdict. */
  levels_not_run: string[];
  recommendations: LevelRecommendation[];
  hybrids: HybridComparison[];
  /** Grades, official summaries and per-instance files, which do not say how their patches were made. */
  others: ResultScore[];
  runs: RunFacts[];
  regrades: (Regrade & { file: string; configurations: PublishedConfiguration[] })[];
}

/** Figures are set side by side only when these are the same. */
export interface Conditions extends Pick<SolveReport, 'tests' | 'knowledge'> {
  /** `L0` to `L6`, or the name of the instances' file where they have no level. */
  level: string;
}

/** One configuration on one level. Unless said otherwise, only its first verdict on each instance counts. */
export interface Score extends Conditions {
  configuration: string;
  /** All that were tried. */
  instance_ids: string[];
  /** Of those, the ones that got no verdict. */
  unsure_ids: string[];
  resolved: number;
  /** Of the resolved, those that the grader distrusts. */
  suspect: number;
  /** The exact 95% interval of the pass rate, for any outcome of the unsure instances. Null with no verdict. */
  interval: Interval | null;
  /** Every attempt with a verdict, repeats included. */
  attempts: number;
  resolved_attempts: number;
  /** The spend on failures too. Null when unknown, or when nothing was resolved. */
  usd_per_resolve: number | null;
  mean_tool_calls: number | null;
}

/** Its `level` is `all` where levels are pooled. */
export interface LevelRecommendation extends Conditions, Recommendation {}

/** A hybrid or a cascade beside one of its two models working alone. Its `level` is `all` where levels are pooled. */
export interface HybridComparison extends Conditions {
  configuration: string;
  role: 'light' | 'frontier';
  model: string;
  /** Null if no instance has a verdict for both. */
  paired: Paired | null;
}

export interface Paired {
  instances: number;
  hybrid_resolved: number;
  hybrid_unsure: number;
  solo_resolved: number;
  solo_unsure: number;
  only_hybrid: number;
  only_solo: number;
  /** Of the exact two-sided McNemar test. */
  p: number;
  /** Costs are of the instances with a verdict for both. */
  hybrid_usd: number | null;
  solo_usd: number | null;
  /** The hybrid's cost over the solo cost. Null if either is unknown, or the solo cost is 0. */
  cost_ratio: number | null;
}

export interface RunFacts extends Pick<
  SolveReport,
  'started_at' | 'swarph_version' | 'finished' | 'instances' | 'sandbox' | 'settings'
> {
  file: string;
  configurations: string[];
}

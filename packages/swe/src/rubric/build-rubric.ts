import { isResolved, sum, sumCosts } from '@swarph/base';
import { exactInterval } from '@swarph/engine';
import { scoreResult } from '../compare/compare-results.ts';
import type { SolveReport } from '../solve/solve-report.ts';
import { type Cell, cellsOf } from './cells.ts';
import { compareHybrids } from './compare-hybrids.ts';
import type { Results } from './read-results.ts';
import { recommendationsOf } from './recommend.ts';
import type { HybridComparison, Rubric, RunFacts, Score } from './rubric.ts';

const LEVELS = ['L0', 'L1', 'L2', 'L3', 'L4', 'L5', 'L6'];

export function rubricOf({ runs, regrades, others }: Results): Rubric {
  const scores = cellsOf(runs).map(scoreOf);
  const notRun = LEVELS.filter((level) => !scores.some((score) => score.level === level && score.attempts > 0));
  return {
    scores,
    levels_not_run: notRun.length < LEVELS.length ? notRun : [],
    recommendations: recommendationsOf(scores),
    hybrids: hybridComparisonsOf(runs),
    runs: runs.map(factsOf),
    regrades,
    others: others.map(scoreResult).sort((a, b) => b.resolved / b.instances - a.resolved / a.instances || 0),
  };
}

/** Level by level, and then pooled for a hybrid that ran on several: three instances can show no difference. */
export function hybridComparisonsOf(reports: readonly SolveReport[]): HybridComparison[] {
  const byLevel = compareHybrids(cellsOf(reports));
  const keyOf = ({ configuration, role, tests, knowledge }: HybridComparison): string =>
    JSON.stringify([configuration, role, tests, knowledge]);
  const pooled = compareHybrids(cellsOf(reports, () => 'all')).filter(
    (whole) => byLevel.filter((part) => keyOf(part) === keyOf(whole)).length > 1,
  );
  return [...byLevel, ...pooled];
}

function factsOf(run: Results['runs'][number]): RunFacts {
  const { file, started_at, swarph_version, finished, instances, sandbox, settings } = run;
  const configurations = run.configurations.map(({ label }) => label);
  return { file, started_at, swarph_version, finished, instances, sandbox, settings, configurations };
}

export function scoreOf({ conditions, configuration, judged, firsts, notRun }: Cell): Score {
  const counted = [...firsts.values()];
  const resolved = counted.filter(isResolved);
  const usd = sumCosts(counted);
  return {
    ...conditions,
    configuration: configuration.label,
    instance_ids: [...firsts.keys()].sort(),
    resolved: resolved.length,
    suspect: resolved.filter(({ suspect }) => suspect.length > 0).length,
    interval: counted.length > 0 ? exactInterval(resolved.length, counted.length) : null,
    attempts: judged.length,
    resolved_attempts: judged.filter(isResolved).length,
    not_run: notRun,
    usd_per_resolve: usd === null || resolved.length === 0 ? null : usd / resolved.length,
    mean_tool_calls: counted.length > 0 ? sum(counted.map(({ tool_calls }) => tool_calls)) / counted.length : null,
  };
}

import { groupBy, hasVerdict, isResolved, sum } from '@swarph/base';
import { outcomesOf, tallyOf } from '../compare/outcomes.ts';
import { recommend, trustedOutcomesOf } from '../compare/recommend.ts';
import { type Cell, cellsOf, conditionsKey } from './cells.ts';
import { hybridComparisonsOf } from './hybrids.ts';
import { sumUpByConfiguration } from './published/by-configuration.ts';
import type { Results } from './read-results.ts';
import type { LevelRecommendation, Rubric, RunFacts, Score } from './rubric.ts';

const LEVELS = ['L0', 'L1', 'L2', 'L3', 'L4', 'L5', 'L6'];

export function rubricOf({ runs, regrades, others }: Results, margin: number): Rubric {
  const scores = cellsOf(runs).map(scoreOf);
  const notRun = LEVELS.filter((level) => !scores.some((score) => score.level === level && score.attempts > 0));
  return {
    scores,
    levels_not_run: notRun.length < LEVELS.length ? notRun : [],
    recommendations: recommendationsOf(runs, margin),
    hybrids: hybridComparisonsOf(runs),
    runs: runs.map(factsOf),
    regrades: regrades.map((regrade) => ({ ...regrade, configurations: sumUpByConfiguration(regrade) })),
    others: others
      .map(({ label, file, outcomes }) => ({ label, file, ...tallyOf(outcomes.values()) }))
      .sort((a, b) => b.resolved / b.instances - a.resolved / a.instances || 0),
  };
}

/** Level by level, and then pooled: a level of the ladder has too few instances to show anything. */
function recommendationsOf(runs: Results['runs'], margin: number): LevelRecommendation[] {
  const recommendAmong = (cells: readonly Cell[]): LevelRecommendation[] =>
    [...groupBy(cells, ({ conditions }) => conditionsKey(conditions)).values()].map((rivals) => {
      const sides = rivals.map(({ configuration, counted }) => ({
        label: configuration.label,
        outcomes: trustedOutcomesOf(counted),
      }));
      return { ...rivals[0]!.conditions, ...recommend(sides, margin) };
    });
  const byLevel = recommendAmong(cellsOf(runs));
  const pooled = recommendAmong(cellsOf(runs, () => 'all')).filter(
    (whole) =>
      byLevel.filter(({ tests, knowledge }) => tests === whole.tests && knowledge === whole.knowledge).length > 1,
  );
  return [...byLevel, ...pooled];
}

function factsOf(run: Results['runs'][number]): RunFacts {
  const { file, started_at, swarph_version, finished, instances, sandbox, settings } = run;
  const configurations = run.configurations.map(({ label }) => label);
  return { file, started_at, swarph_version, finished, instances, sandbox, settings, configurations };
}

function scoreOf({ conditions, configuration, judged, counted }: Cell): Score {
  const { resolved, interval, usd_per_resolve } = tallyOf(outcomesOf(counted).values());
  const idsOf = (attempts: Cell['counted']): string[] => attempts.map(({ instance_id }) => instance_id).sort();
  const toolCalls = counted.filter(hasVerdict).map(({ tool_calls }) => tool_calls);
  return {
    ...conditions,
    configuration: configuration.label,
    instance_ids: idsOf(counted),
    unsure_ids: idsOf(counted.filter((attempt) => !hasVerdict(attempt))),
    resolved,
    suspect: counted.filter((attempt) => isResolved(attempt) && attempt.suspect.length > 0).length,
    interval,
    attempts: judged.length,
    resolved_attempts: judged.filter(isResolved).length,
    usd_per_resolve,
    mean_tool_calls: toolCalls.length > 0 ? sum(toolCalls) / toolCalls.length : null,
  };
}

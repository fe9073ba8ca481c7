import { hasVerdict, isResolved, sum } from '@swarph/base';
import { outcomesOf, tallyOf } from '../compare/outcomes.ts';
import { type Cell, cellsOf } from './cells.ts';
import { hybridComparisonsOf } from './hybrids.ts';
import type { Results } from './read-results.ts';
import { recommendationsOf } from './recommend.ts';
import type { Rubric, RunFacts, Score } from './rubric.ts';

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
    others: others
      .map(({ label, file, outcomes }) => ({ label, file, ...tallyOf(outcomes.values()) }))
      .sort((a, b) => b.resolved / b.instances - a.resolved / a.instances || 0),
  };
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

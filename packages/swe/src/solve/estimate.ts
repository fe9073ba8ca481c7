import { sum } from '@swarph/base';
import { type Model, type ModelSpec, costOf } from '@swarph/models';
import {
  type CostRow,
  type Estimate,
  type Range,
  type Tally,
  earlierTallies,
  emptyTally,
  readCostHistory,
  readJournal,
} from '@swarph/runs';
import type { Instance } from '../instances/index.ts';
import { resultIn } from './jobs/do-job.ts';
import type { SolveJob } from './jobs/job.ts';
import type { SolveOptions } from './options.ts';
import { attemptJobOf, diagnosisJobOf, journalPathOf } from './plan-jobs.ts';
import type { Plan, Team } from './plan.ts';
import type { PaidStage } from './solve-report.ts';

interface Usage {
  replies: Range;
  tokensIn: Range;
  tokensOut: Range;
}

/** From a quick look at a small repository to a long search in a large one. Each turn sends the dialogue again. */
const SESSION: Usage = { replies: [3, 50], tokensIn: [6000, 1_000_000], tokensOut: [400, 25_000] };
const DEFAULTS: Record<PaidStage, Usage> = {
  diagnose: SESSION,
  implement: SESSION,
  repair: { replies: [0, 25], tokensIn: [0, 750_000], tokensOut: [0, 12_000] },
  escalate: { replies: [0, 50], tokensIn: [0, 1_000_000], tokensOut: [0, 25_000] },
  critique: { replies: [1, 1], tokensIn: [500, 15_000], tokensOut: [50, 3000] },
};
/** One instance differs from the next far more than one task of a pack does. */
const SPREAD: Range = [0.5, 2];
const RETRY_RATE = 0.15;

/** A row for each instance, model and stage that may still cost something. `actual` is empty. */
export function estimateRows(plan: Plan, options: SolveOptions): CostRow[] {
  const history = readCostHistory(plan.home);
  const doneBefore = (job: SolveJob) =>
    options.cache === false ? undefined : resultIn(readJournal(journalPathOf(plan, job)));
  const rowOf = (instance: Instance, spec: ModelSpec, step: PaidStage): CostRow => {
    const subject = instance.instance_id;
    const estimate = estimateStage(plan, plan.modelOf(spec), step, earlierTallies(history, spec, step, subject));
    return {
      label: spec.label,
      model_id: spec.id,
      backend: spec.backend,
      step,
      subject,
      estimate,
      actual: emptyTally(),
    };
  };

  function stagesLeft(instance: Instance, team: Team): [ModelSpec | null, PaidStage][] {
    const diagnosisJob = diagnosisJobOf(plan, instance, team);
    const made = diagnosisJob && doneBefore(diagnosisJob);
    const diagnosis = made?.diagnoses[0] ?? plan.saved.get(instance.instance_id)?.diagnosis ?? null;
    const needsDiagnosis = diagnosisJob !== undefined && !made;
    if (
      !needsDiagnosis &&
      doneBefore(attemptJobOf(plan, instance, team, { diagnosis, recalled: options.knowledge ? [] : null }))
    )
      return [];
    const isFirstToNeedIt = plan.teams.find(({ diagnoser }) => diagnoser === team.diagnoser) === team;
    return [
      [needsDiagnosis && isFirstToNeedIt ? team.diagnoser : null, 'diagnose'],
      [team.implementer, 'implement'],
      [team.implementer, 'repair'],
      [team.diagnoser, 'escalate'],
      [plan.critic, 'critique'],
    ];
  }

  return plan.instances.flatMap((instance) =>
    plan.teams
      .flatMap((team) => stagesLeft(instance, team))
      .flatMap(([spec, step]) => (spec ? [rowOf(instance, spec, step)] : [])),
  );
}

function estimateStage({ rules }: Plan, { price }: Model, stage: PaidStage, earlier: readonly Tally[]): Estimate {
  const usual = DEFAULTS[stage];
  const { replies, tokensIn, tokensOut } =
    earlier.length > 0 ? usageIn(earlier, { mayBeSkipped: usual.replies[0] === 0 }) : usual;
  const costAt = (end: 0 | 1): number => {
    const usage = { tokensIn: tokensIn[end], tokensThought: 0, tokensOut: tokensOut[end], estimated: true };
    return price
      ? Math.min(rules.limits.usd, costOf({ ...price, perRequest: (price.perRequest ?? 0) * replies[end] }, usage))
      : 0;
  };
  return {
    calls: replies[0],
    requests: [replies[0], Math.ceil(replies[1] * (1 + RETRY_RATE))],
    tokens_in: tokensIn,
    tokens_out: tokensOut,
    usd: price ? [costAt(0), costAt(1)] : null,
    earlier_replies: sum(earlier.map((tally) => tally.replies)),
  };
}

function usageIn(earlier: readonly Tally[], { mayBeSkipped }: { mayBeSkipped: boolean }): Usage {
  const around = (countOf: (tally: Tally) => number): Range => {
    const mean = sum(earlier.map(countOf)) / earlier.length;
    return [mayBeSkipped ? 0 : Math.ceil(mean * SPREAD[0]), Math.ceil(mean * SPREAD[1])];
  };
  return {
    replies: around((tally) => tally.replies),
    tokensIn: around((tally) => tally.tokens_in),
    tokensOut: around((tally) => tally.tokens_out + tally.tokens_thought),
  };
}

import { sum, sumIfKnown } from '@swarph/base';
import { type Model, costOf } from '@swarph/models';
import type { Account, Costs } from './costs.ts';
import type { Estimate, Range, Tally } from './estimate.ts';

export type AgentStep = 'diagnose' | 'implement' | 'repair' | 'escalate' | 'critique';

export interface AgentWork {
  model: Model;
  account: Account & { step: AgentStep };
  /** The model that makes the first attempt. */
  implementer: Model;
  /** Of one attempt, with its repairs. */
  limits: { steps: number; usd: number };
}

/** What a stage uses on the average instance, those that skip it included. */
interface StepUsage {
  replies: number;
  tokensIn: number;
  tokensOut: number;
  /** Only from earlier runs, where it takes in the provider's discount on cached input. */
  usd?: number | null;
}

/** An assumption, for a model that has not been tried: each of 25 turns sends a growing dialogue again. */
const SESSION: StepUsage = { replies: 25, tokensIn: 300_000, tokensOut: 8000 };
const scale = ({ replies, tokensIn, tokensOut }: StepUsage, by: number): StepUsage => ({
  replies: replies * by,
  tokensIn: tokensIn * by,
  tokensOut: tokensOut * by,
});
const DEFAULTS: Record<AgentStep, StepUsage> = {
  diagnose: scale(SESSION, 0.6),
  implement: SESSION,
  repair: scale(SESSION, 0.25),
  escalate: scale(SESSION, 0.4),
  critique: { replies: 1, tokensIn: 3000, tokensOut: 500 },
};
/** Around the typical figure: for an untried model, and after a pilot run. */
const SPREADS: Record<'default' | 'measured', Range> = { default: [0.2, 3], measured: [0.5, 2] };
const RETRY_RATE = 0.15;

/** Records what one step of an agent's work on one subject is likely to cost. */
export function recordAgentEstimate(costs: Costs, { model, account, implementer, limits }: AgentWork): void {
  const { subject, step } = account;
  const earlier = costs.findEarlier(model, account);
  // A step that not every attempt reaches is averaged over all of them.
  const isOccasional = step === 'repair' || step === 'escalate';
  const attempts = Math.max(
    earlier.length,
    isOccasional ? costs.findEarlier(implementer, { subject, step: 'implement' }).length : 0,
  );
  const usage = earlier.length > 0 ? averageUsage(earlier, attempts) : DEFAULTS[step];
  const first = step === 'repair' ? costs.rowOf(model, { ...account, step: 'implement' }).estimate : null;
  const room = {
    steps: limits.steps - (first?.calls ?? 0),
    typicalUsd: limits.usd - (first?.typical_usd ?? 0),
    mostUsd: limits.usd - (first?.usd?.[1] ?? 0),
  };
  costs.rowOf(model, account).estimate = estimateStep(model, usage, earlier, room);
}

/** `room` is what the limits leave for this step. */
function estimateStep(
  { price }: Model,
  usage: StepUsage,
  earlier: readonly Tally[],
  room: { steps: number; typicalUsd: number; mostUsd: number },
): Estimate {
  const { replies, tokensIn, tokensOut } = usage;
  const listed =
    price &&
    costOf({ ...price, perRequest: (price.perRequest ?? 0) * replies }, { tokensIn, tokensThought: 0, tokensOut });
  const usd = usage.usd ?? listed;
  // Each is a multiple of the usual work. A limit that cuts the work cuts its tokens and its cost alike.
  const withinSteps = (factor: number): number => Math.min(factor, room.steps / replies);
  const affordable = (leftUsd: number): number => (usd ? Math.max(0, leftUsd) / usd : Infinity);
  const [low, high] = SPREADS[earlier.length > 0 ? 'measured' : 'default'];
  const typical = Math.min(withinSteps(1), affordable(room.typicalUsd));
  const most = Math.max(typical, Math.min(withinSteps(high), affordable(room.mostUsd)));
  const least = Math.min(typical, withinSteps(1) * low);
  const around = (usual: number): Range => [Math.floor(usual * least), Math.ceil(usual * most)];
  return {
    calls: Math.round(replies * typical),
    requests: [around(replies)[0], around(replies * (1 + RETRY_RATE))[1]],
    tokens_in: around(tokensIn),
    tokens_out: around(tokensOut),
    usd: usd === null ? null : [usd * least, usd * most],
    typical_usd: usd === null ? null : usd * typical,
    earlier_replies: sum(earlier.map((tally) => tally.replies)),
  };
}

function averageUsage(earlier: readonly Tally[], attempts: number): StepUsage {
  const mean = (countOf: (tally: Tally) => number): number => sum(earlier.map(countOf)) / attempts;
  const usd = sumIfKnown(earlier.map((tally) => tally.usd));
  return {
    replies: mean((tally) => tally.replies),
    tokensIn: mean((tally) => tally.tokens_in),
    tokensOut: mean((tally) => tally.tokens_out + tally.tokens_thought),
    usd: usd === null ? null : usd / attempts,
  };
}

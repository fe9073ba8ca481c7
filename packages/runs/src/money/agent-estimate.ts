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
  const withinSteps = (factor: number): number => Math.min(factor, room.steps / replies);
  const [low, high] = SPREADS[earlier.length > 0 ? 'measured' : 'default'];
  const around = (typical: number): Range => [
    Math.floor(typical * withinSteps(1) * low),
    Math.ceil(typical * withinSteps(high)),
  ];
  const listed =
    price &&
    costOf({ ...price, perRequest: (price.perRequest ?? 0) * replies }, { tokensIn, tokensThought: 0, tokensOut });
  const usd = usage.usd ?? listed;
  const typicalUsd = Math.min(room.typicalUsd, (usd ?? 0) * withinSteps(1));
  const mostUsd = Math.max(typicalUsd, Math.min(room.mostUsd, (usd ?? 0) * withinSteps(high)));
  return {
    calls: Math.round(replies * withinSteps(1)),
    requests: [around(replies)[0], around(replies * (1 + RETRY_RATE))[1]],
    tokens_in: around(tokensIn),
    tokens_out: around(tokensOut),
    usd: usd === null ? null : [typicalUsd * low, mostUsd],
    typical_usd: usd === null ? null : typicalUsd,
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

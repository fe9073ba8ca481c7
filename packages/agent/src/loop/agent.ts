import { dollars, sumIfKnown } from '@swarph/base';
import type { ChatRequest, Completion, Model, ModelSettings } from '@swarph/models';
import { type Account, type Caller, type Journal, NoReply, type Step, type Waste } from '@swarph/runs';

export interface Limits {
  /** Model replies in one session. */
  steps: number;
  /** These two hold for all the sessions that share a meter. */
  minutes: number;
  usd: number;
}

export const DEFAULT_LIMITS: Limits = { steps: 75, minutes: 45, usd: 3 };

/** What a piece of work has used, replayed steps included, so that a resumed run ends where an unbroken one would. */
export interface Meter {
  turns: number;
  toolCalls: number;
  seconds: number;
  /** Null once any reply's cost is unknown. */
  usd: number | null;
  /** The costs that are known. The limit holds for these even when `usd` is null. */
  knownUsd: number;
  /** What failed requests may have cost. It counts against the limit in this command, and is not replayed. */
  unsureUsd?: number;
}

export const createMeter = (): Meter => ({ turns: 0, toolCalls: 0, seconds: 0, usd: 0, knownUsd: 0 });

/** A model with its limits, and the record of its work. */
export interface Agent {
  model: Model;
  settings: ModelSettings;
  caller: Pick<Caller, 'complete'>;
  journal: Journal;
  limits: Limits;
  meter: Meter;
  /** Asked on each request, as the stage that pays may change. */
  account(): Account;
  /** Gets the cost of each reply, replayed ones too, and of a program's run that failed. */
  onCost?(usd: number | null): void;
}

/** A reply as the journal keeps it. */
export interface RecordedReply extends Completion {
  /** Without waits for a turn or a rate limit, which are not the model's doing and must not use up its time. */
  seconds: number;
  /** The limit in dollars left no room for a whole reply. This one is empty, and costs what its cut tries did. */
  isOverLimit?: true;
}

export interface RequestLimits {
  /** The part of the dollars left that this request may use. */
  share?: number;
  /** A closer bound than the request's length gives. */
  mostTokensIn?: number;
}

/** The agent's settings are added to the request's own. */
export async function requestReply(
  agent: Agent,
  request: ChatRequest,
  { share = 1, mostTokensIn }: RequestLimits = {},
): Promise<RecordedReply> {
  const { model, caller, meter } = agent;
  const settings = { ...agent.settings, ...request.settings };
  const cap = { usd: share * (usdLeft(agent) - (meter.unsureUsd ?? 0)), mostTokensIn };
  try {
    const { completion, latencyMs, waste } = await caller.complete(
      model,
      { ...request, settings },
      agent.account(),
      cap,
    );
    if (waste?.unsureUsd) meter.unsureUsd = (meter.unsureUsd ?? 0) + waste.unsureUsd;
    const costUsd = sumIfKnown([completion.costUsd, waste?.cutUsd ?? 0]);
    return { ...completion, costUsd, seconds: Math.round(latencyMs) / 1000 };
  } catch (error) {
    if (!(error instanceof NoReply)) throw error;
    // One run of a program may be a whole attempt's cost.
    if (error.costUsd !== undefined) meterCost(agent, error.costUsd);
    if (!error.overCap) throw error;
    return replyOverLimit(agent, error.overCap, error.message);
  }
}

/** Work ends at its limit only if the model itself has spent the money. Otherwise it did not run. */
function replyOverLimit({ meter, limits }: Agent, { cutUsd, unsureUsd }: Waste, cause: string): RecordedReply {
  const limit = `the attempt's limit of ${dollars(limits.usd)}`;
  if (unsureUsd > 0 || meter.unsureUsd)
    throw new NoReply(`requests that failed or stated no usage may have used up ${limit}. Run the same command again.`);
  if (meter.turns === 0 && cutUsd === 0) throw new NoReply(`${limit} is too low to start: ${cause}. Raise it.`);
  const usage = { tokensIn: 0, tokensThought: 0, tokensOut: 0, estimated: false };
  return {
    text: '',
    toolCalls: [],
    truncated: true,
    usage,
    costUsd: cutUsd,
    warnings: [],
    seconds: 0,
    isOverLimit: true,
  };
}

export function usdLeft({ limits, meter }: Pick<Agent, 'limits' | 'meter'>): number {
  return limits.usd - meter.knownUsd;
}

export function meterReply(agent: Agent, reply: RecordedReply): void {
  const { meter } = agent;
  if (!reply.isOverLimit) meter.turns += 1;
  meter.seconds += reply.seconds;
  meterCost(agent, reply.costUsd);
}

function meterCost(agent: Agent, usd: number | null): void {
  const { meter } = agent;
  meter.usd = sumIfKnown([meter.usd, usd]);
  meter.knownUsd += usd ?? 0;
  agent.onCost?.(usd);
}

/** A step of the journal whose time counts towards the limit. */
export async function timedStep<Value>(
  agent: Agent,
  kind: string,
  produce: () => Promise<Value>,
): Promise<Step<Value>> {
  const step = await agent.journal.step(kind, produce);
  agent.meter.seconds += step.seconds;
  return step;
}

export function findReachedLimit({
  limits,
  meter,
}: Pick<Agent, 'limits' | 'meter'>): 'time-limit' | 'cost-limit' | undefined {
  if (meter.seconds >= limits.minutes * 60) return 'time-limit';
  return meter.knownUsd >= limits.usd ? 'cost-limit' : undefined;
}

/** An HTTP 200 with nothing in it, which a stored journal may hold as a reply. */
export function isEmptyReply(reply: Completion): boolean {
  const { text, reasoning, toolCalls, hasMalformedCall, usage, truncated, work } = reply;
  const hasNoTokens = usage.estimated || usage.tokensOut + usage.tokensThought === 0;
  return hasNoTokens && !text && !reasoning && !truncated && !work && toolCalls.length === 0 && !hasMalformedCall;
}

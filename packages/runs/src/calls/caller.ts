import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { sumIfKnown } from '@swarph/base';
import { type ChatRequest, LONGEST_WAIT_MS, type Model, ProviderError } from '@swarph/models';
import { type Budget, BudgetSpent, CapReached, type LimitBounds, isFree } from '../money/budget.ts';
import { type Account, type Bill, type Costs, recordBill } from '../money/costs.ts';
import { type RequestSize, measureRequest } from '../money/estimate.ts';
import type { RunOptions } from '../run-options.ts';
import { type RateLimiter, createRateLimiter } from './rate-limiter.ts';
import { MOST_PAUSES, MOST_REFUSALS, MOST_TRIES, waitBeforeRetry } from './retry-policy.ts';
import { type Allowance, CutByBudget, type TimedCompletion, sendRequest } from './send.ts';
import { NoReply, type Stops, type Waste, createStops } from './stops.ts';

const DEFAULT_CONCURRENCY = 8;
const DEFAULT_TIMEOUT_SECONDS = 900;

/** Below this, a server that refuses a request is not refusing the budget's token limit. */
const LEAST_REFUSED_LIMIT = 1024;

/** What holds one job, such as an attempt, to a sum of its own. */
export interface RequestCap {
  /** The most that all the tries of this call may cost. */
  usd: number;
  /** A bound on the request's tokens, where the caller knows a closer one than its length gives. */
  mostTokensIn?: number;
}

/** A request that someone else sends, each time that it may go out. */
interface Relayed<Sent> {
  size: RequestSize;
  cap?: RequestCap;
  send(allowance: Allowance): Promise<Sent>;
  /** Takes it out of the line. */
  withdrawal?: AbortSignal;
}

/**
 * The one way to a model: through its backend's rate limiter, the budget and the retry policy. Failures are `NoReply`.
 */
export interface Caller {
  complete(model: Model, request: ChatRequest, account: Account, cap?: RequestCap): Promise<TimedCompletion>;
  relay<Sent extends { completion: Bill }>(model: Model, request: Relayed<Sent>, account: Account): Promise<Sent>;
  /** Any other request to a model's backend, under the same policy. */
  retrying<Result>(model: Model, request: () => Promise<Result>): Promise<Result>;
  /** Counts a reply that came some other way, and gives its cost for the budget. `reservedUsd` is used if no cost is stated. */
  recordReply(model: Model, account: Account, bill: Bill, reservedUsd?: number | null): number;
  /** The same for a request that failed, or whose reply was cut. */
  recordFailure(model: Model, account: Account, error: unknown, reservedUsd: number | null): number;
  /** Calls at once to each backend. */
  concurrency: number;
  stops: Stops;
  budget: Budget;
}

interface CallerContext {
  models: readonly Model[];
  budget: Budget;
  costs: Costs;
  warn: (message: string) => void;
}

interface Health {
  limiter: RateLimiter;
  /** Rate-limit pauses, and calls that used up their tries, since the model's last success. */
  pauses: number;
  pausedAt: number;
  lostCalls: number;
}

export function createCaller({ models, budget, costs, warn }: CallerContext, options: RunOptions): Caller {
  const { concurrency = DEFAULT_CONCURRENCY, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, signal } = options;
  const stops = createStops(models);
  const identities = new Map<Model, string>();
  const limiters = new Map<string, RateLimiter>();
  const healths = new Map<Model, Health>();

  const interrupt = (): void => stops.stopAll('Interrupted.');
  if (signal) setMaxListeners(0, signal);
  if (signal?.aborted) interrupt();
  signal?.addEventListener('abort', interrupt, { once: true });

  function healthOf(model: Model): Health {
    const limiter = limiters.get(model.spec.backend) ?? createRateLimiter(concurrency);
    limiters.set(model.spec.backend, limiter);
    const health = healths.get(model) ?? { limiter, pauses: 0, pausedAt: 0, lostCalls: 0 };
    healths.set(model, health);
    return health;
  }

  function onRateLimit(model: Model, fault: ProviderError, sentAt: number): void {
    const health = healthOf(model);
    if (sentAt >= health.pausedAt) Object.assign(health, { pauses: health.pauses + 1, pausedAt: performance.now() });
    if (health.pauses > MOST_PAUSES)
      stops.stopModel(model, `still rate-limited after ${MOST_PAUSES} pauses: ${fault.message}`);
    else health.limiter.slowDown(waitBeforeRetry(fault, Math.max(1, health.pauses)), sentAt);
  }

  /** A few lost calls may be the fault of their tasks. Two rounds of them, with no success, is an outage. */
  function giveUp(model: Model, fault: ProviderError, tries: number): NoReply {
    const health = healthOf(model);
    health.lostCalls += 1;
    if (health.lostCalls > Math.max(4, concurrency)) stops.stopModel(model, `every call is failing: ${fault.message}`);
    return new NoReply(`${fault.message} (${tries} tries)`);
  }

  /** Runs inside the rate limiter, so that the next request in line already sees the stop or the pause. */
  function react(model: Model, error: unknown, sentAt: number): void {
    if (error instanceof BudgetSpent) stops.stopAll(error.message);
    if (!(error instanceof ProviderError)) return;
    const isLongWait = (error.retryAfterMs ?? 0) > LONGEST_WAIT_MS;
    if (error.kind === 'backend' || isLongWait) stops.stopBackend(model.spec.backend, withResetTime(error));
    else if (error.kind === 'model') stops.stopModel(model, withResetTime(error));
    else if (error.kind === 'rate-limit') onRateLimit(model, error, sentAt);
  }

  async function sendOnce<Result>(model: Model, request: () => Promise<Result>): Promise<Result> {
    stops.haltOf(model).throwIfAborted();
    const health = healthOf(model);
    const sentAt = performance.now();
    try {
      const result = await request();
      Object.assign(health, { pauses: 0, lostCalls: 0 });
      health.limiter.noteSuccess();
      return result;
    } catch (error) {
      react(model, error, sentAt);
      throw error;
    }
  }

  async function retrying<Result>(model: Model, request: () => Promise<Result>): Promise<Result> {
    const halt = stops.haltOf(model);
    const failures = { transient: 0, 'rate-limit': 0 };
    for (;;) {
      try {
        halt.throwIfAborted();
        return await healthOf(model).limiter.send(() => sendOnce(model, request), halt);
      } catch (error) {
        halt.throwIfAborted();
        if (!(error instanceof ProviderError)) throw error;
        if (error.kind !== 'transient' && error.kind !== 'rate-limit') {
          const costUsd = model.program && error.mayBeBilled ? (error.costUsd ?? null) : undefined;
          throw new NoReply(error.message, { isTooLong: error.kind === 'too-long', costUsd });
        }
        const tries = (failures[error.kind] += 1);
        if (tries === (error.kind === 'transient' ? MOST_TRIES : MOST_REFUSALS)) throw giveUp(model, error, tries);
        // A halt ends the wait early, and the next turn reports it.
        if (error.kind === 'transient')
          await sleep(waitBeforeRetry(error, tries), undefined, { signal: halt }).catch(() => {});
      }
    }
  }

  function recordReply(model: Model, account: Account, bill: Bill, reservedUsd: number | null = null): number {
    const row = costs.rowOf(model, account);
    row.actual.replies += 1;
    recordBill(row, bill);
    for (const warning of bill.warnings) warn(`${model.spec.label}: ${warning}`);
    const [before, now] = [identities.get(model), identityIn(model, bill.answeredBy)];
    if (now) identities.set(model, now);
    if (before && now && before !== now)
      stops.stopModel(model, `its server answered as ${before}, and then as ${now}.`);
    return Math.max(budget.observe(model, bill), countUnstated(model, bill, reservedUsd));
  }

  /** A server that states no usage may have billed reasoning that it does not show. */
  function countUnstated(model: Model, { usage }: Bill, usd: number | null): number {
    if (!usage.estimated || !usd || !model.price || model.program) return 0;
    warn(
      `${model.spec.label} states no usage, so each call counts against a limit in dollars as the most that it could cost. Give --max-tokens to lower that.`,
    );
    return usd;
  }

  /** A failure that may have been billed keeps its cost, or else its reservation. */
  function recordFailure(model: Model, account: Account, error: unknown, reservedUsd: number | null): number {
    const row = costs.rowOf(model, account);
    if (error instanceof CutByBudget) {
      recordBill(row, error.bill);
      return Math.max(budget.observe(model, error.bill), countUnstated(model, error.bill, reservedUsd));
    }
    if (isFree(model) || (error instanceof ProviderError && !error.mayBeBilled)) return 0;
    const stated = error instanceof ProviderError ? error.costUsd : undefined;
    const usd = stated ?? (model.price ? reservedUsd : null);
    row.actual.usd = sumIfKnown([row.actual.usd, usd]);
    if (stated !== undefined)
      return budget.observe(model, {
        costUsd: stated,
        usage: { tokensIn: 0, tokensThought: 0, tokensOut: 0, estimated: true },
      });
    if (model.price) {
      const counted = usd === null ? 'so the cost is unknown' : 'and each counts as the most that it could cost';
      warn(`Failed requests to ${model.spec.label} may have been billed, ${counted}.`);
    }
    return reservedUsd ?? 0;
  }

  function relay<Sent extends { completion: Bill }>(
    model: Model,
    request: Relayed<Sent>,
    account: Account,
  ): Promise<Sent> {
    const row = costs.rowOf(model, account);
    const { cap } = request;
    const size = { ...request.size, mostTokensIn: Math.min(request.size.mostTokensIn, cap?.mostTokensIn ?? Infinity) };
    const bounds: LimitBounds = {};
    const waste: Waste = { cutUsd: 0, unsureUsd: 0 };
    let requests = 0;
    async function attempt(): Promise<Sent> {
      const capUsd = cap && cap.usd - waste.cutUsd - waste.unsureUsd;
      // The budget cannot bound a program or an unpriced model, whose failed requests may still use up the cap.
      if (requests > 0 && capUsd !== undefined && capUsd <= 0 && !isFree(model))
        throw new NoReply('no money is left for a retry', { overCap: waste });
      const reservation = await budget.reserve(model, size, { ...bounds, capUsd }).catch((error: unknown) => {
        throw error instanceof CapReached ? new NoReply(error.message, { overCap: waste }) : error;
      });
      const { usd, maxTokens, maxPrice } = reservation;
      const maxUsd = capUsd === undefined ? reservation.maxUsd : Math.min(capUsd, reservation.maxUsd ?? Infinity);
      const stopped = [stops.haltOf(model), request.withdrawal].find((halt) => halt?.aborted);
      if (stopped) {
        reservation.settle(0);
        throw stopped.reason;
      }
      row.actual.requests += 1;
      if (requests++ > 0) row.actual.retries += 1;
      try {
        const sent = await request.send({
          timeoutMs: timeoutSeconds * 1000,
          maxTokens,
          maxUsd,
          maxPrice,
          reservedUsd: usd ?? undefined,
          waste,
        });
        reservation.settle(recordReply(model, account, sent.completion, usd));
        return sent;
      } catch (error) {
        const lostUsd = recordFailure(model, account, error, usd);
        reservation.settle(lostUsd);
        waste[error instanceof CutByBudget ? 'cutUsd' : 'unsureUsd'] += lostUsd;
        if (maxPrice && refusesPrice(error) && budget.raisePriceLimit(model, maxPrice)) return attempt();
        if (maxTokens === undefined) throw error;
        if (error instanceof CutByBudget) bounds.cutAt = maxTokens;
        else if (!bounds.cutAt && maxTokens > LEAST_REFUSED_LIMIT && refusesLimit(error))
          bounds.atMost = Math.ceil(maxTokens / 4);
        else throw error;
        return attempt();
      }
    }
    return healthOf(model).limiter.admit(() => retrying(model, attempt));
  }

  function complete(model: Model, request: ChatRequest, account: Account, cap?: RequestCap): Promise<TimedCompletion> {
    const send = (allowance: Allowance): Promise<TimedCompletion> => sendRequest(model, request, allowance, signal);
    return relay(model, { size: measureRequest(model, request), cap, send }, account);
  }

  return { complete, relay, retrying, recordReply, recordFailure, concurrency, stops, budget };
}

/** Which model answered, where that must stay the same. A program may use several models for one reply. */
export function identityIn({ spec, program }: Model, answeredBy: string | undefined): string | undefined {
  return program || isRouter(spec.id) ? undefined : answeredBy;
}

/** A router is meant to answer with several models. */
export function isRouter(modelId: string): boolean {
  return /(^|\/)auto$|router/.test(modelId);
}

function refusesLimit(error: unknown): boolean {
  if (!(error instanceof ProviderError) || error.mayBeBilled) return false;
  return error.kind === 'too-long' || (error.kind === 'request' && /max_\w*tokens/.test(error.message));
}

/** OpenRouter's answer when every provider of a model asks more than the request allows. */
function refusesPrice(error: unknown): boolean {
  return error instanceof ProviderError && !error.mayBeBilled && /satisfy the max price/i.test(error.message);
}

function withResetTime({ message, resetAt, retryAfterMs }: ProviderError): string {
  const reset = resetAt ?? (retryAfterMs === undefined ? undefined : new Date(Date.now() + retryAfterMs));
  if (!reset || Number.isNaN(reset.getTime())) return message;
  return `${message} It resets at ${reset.toISOString()}.`;
}

import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type CallOptions,
  type ChatRequest,
  type Completion,
  type Model,
  LONGEST_WAIT_MS,
  ProviderError,
} from '@swarph/models';
import { type Budget, BudgetSpent, type RequestSize, createBudget, sizeOf } from '../money/budget.ts';
import { type Bill, type Tally, countCompletion } from '../money/tally.ts';
import { type Lane, createLane } from './lane.ts';
import { MOST_PAUSES, MOST_REFUSALS, MOST_TRIES, waitBeforeRetry } from './retry-policy.ts';
import { NoReply, type Stops, createStops } from './stops.ts';

const DEFAULT_CONCURRENCY = 8;
const DEFAULT_TIMEOUT_SECONDS = 900;

export interface CallerOptions {
  /** Calls at once to each backend. */
  concurrency?: number;
  /** For one request. */
  timeoutSeconds?: number;
  /** The most that this run may spend. Replies that were paid for earlier do not count. */
  maxUsd?: number;
  /** Ends the run at once. Finished calls are kept. */
  signal?: AbortSignal;
}

export interface TimedCompletion {
  completion: Completion;
  latencyMs: number;
}

interface Billed {
  completion: Bill;
}

/** A request that someone else sends, each time that it may go out. */
interface Relayed<Sent> {
  size: RequestSize;
  send(timeoutMs: number): Promise<Sent>;
  /** Takes it out of the line. */
  withdrawal?: AbortSignal;
}

/** The one way to a model: through its backend's lane, the budget and the retry policy. Failures are `NoReply`. */
export interface Caller {
  complete(model: Model, request: ChatRequest, tally: Tally): Promise<TimedCompletion>;
  relay<Sent extends Billed>(model: Model, request: Relayed<Sent>, tally: Tally): Promise<Sent>;
  /** Any other request to a model's backend, under the same policy. */
  retrying<Result>(model: Model, request: () => Promise<Result>): Promise<Result>;
  /** Calls at once to each backend. */
  concurrency: number;
  stops: Stops;
  budget: Budget;
}

interface Health {
  lane: Lane;
  /** Rate-limit pauses, and calls that used up their tries, since the model's last success. */
  pauses: number;
  pausedAt: number;
  lostCalls: number;
}

export function createCaller(models: readonly Model[], options: CallerOptions): Caller {
  const { concurrency = DEFAULT_CONCURRENCY, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, signal } = options;
  const stops = createStops(models);
  const budget = createBudget(options.maxUsd);
  const lanes = new Map<string, Lane>();
  const healths = new Map<Model, Health>();

  const interrupt = (): void => stops.stopAll('Interrupted.');
  if (signal) setMaxListeners(0, signal);
  if (signal?.aborted) interrupt();
  signal?.addEventListener('abort', interrupt, { once: true });

  function healthOf(model: Model): Health {
    const lane = lanes.get(model.spec.backend) ?? createLane(concurrency);
    lanes.set(model.spec.backend, lane);
    const health = healths.get(model) ?? { lane, pauses: 0, pausedAt: 0, lostCalls: 0 };
    healths.set(model, health);
    return health;
  }

  function onRateLimit(model: Model, fault: ProviderError, sentAt: number): void {
    const health = healthOf(model);
    if (sentAt >= health.pausedAt) Object.assign(health, { pauses: health.pauses + 1, pausedAt: performance.now() });
    if (health.pauses > MOST_PAUSES)
      stops.stopModel(model, `still rate-limited after ${MOST_PAUSES} pauses: ${fault.message}`);
    else health.lane.slowDown(waitBeforeRetry(fault, Math.max(1, health.pauses)), sentAt);
  }

  /** A few lost calls may be the fault of their tasks. Two rounds of them, with no success, is an outage. */
  function giveUp(model: Model, fault: ProviderError, tries: number): NoReply {
    const health = healthOf(model);
    health.lostCalls += 1;
    if (health.lostCalls > Math.max(4, concurrency)) stops.stopModel(model, `every call is failing: ${fault.message}`);
    return new NoReply(`${fault.message} (${tries} tries)`);
  }

  /** Runs inside the lane, so that the next request in line already sees the stop or the pause. */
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
      health.lane.noteSuccess();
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
        return await healthOf(model).lane.send(() => sendOnce(model, request), halt);
      } catch (error) {
        halt.throwIfAborted();
        if (!(error instanceof ProviderError)) throw error;
        if (error.kind !== 'transient' && error.kind !== 'rate-limit')
          throw new NoReply(error.message, { isTooLong: error.kind === 'too-long' });
        const tries = (failures[error.kind] += 1);
        if (tries === (error.kind === 'transient' ? MOST_TRIES : MOST_REFUSALS)) throw giveUp(model, error, tries);
        // A halt ends the wait early, and the next turn reports it.
        if (error.kind === 'transient')
          await sleep(waitBeforeRetry(error, tries), undefined, { signal: halt }).catch(() => {});
      }
    }
  }

  function relay<Sent extends Billed>(model: Model, request: Relayed<Sent>, tally: Tally): Promise<Sent> {
    let requests = 0;
    const attempt = async (): Promise<Sent> => {
      const settle = await budget.reserve(model, request.size);
      let sent: Sent | undefined;
      try {
        stops.haltOf(model).throwIfAborted();
        request.withdrawal?.throwIfAborted();
        tally.requests += 1;
        if (requests++ > 0) tally.retries += 1;
        sent = await request.send(timeoutSeconds * 1000);
        countCompletion(tally, sent.completion);
        return sent;
      } finally {
        settle(sent?.completion);
      }
    };
    return healthOf(model).lane.admit(() => retrying(model, attempt));
  }

  function complete(model: Model, request: ChatRequest, tally: Tally): Promise<TimedCompletion> {
    const send = (timeoutMs: number): Promise<TimedCompletion> =>
      timedCompletion(model, request, { timeoutMs, signal });
    return relay(model, { size: sizeOf(model, request), send }, tally);
  }

  return { complete, relay, retrying, concurrency, stops, budget };
}

export async function timedCompletion(
  model: Model,
  request: ChatRequest,
  options: CallOptions,
): Promise<TimedCompletion> {
  const sentAt = performance.now();
  const completion = await model.complete(request, options);
  return { completion, latencyMs: performance.now() - sentAt };
}

function withResetTime({ message, resetAt, retryAfterMs }: ProviderError): string {
  const reset = resetAt ?? (retryAfterMs === undefined ? undefined : new Date(Date.now() + retryAfterMs));
  if (!reset || Number.isNaN(reset.getTime())) return message;
  return `${message} It resets at ${reset.toISOString()}.`;
}

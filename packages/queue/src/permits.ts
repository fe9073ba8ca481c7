import { type Model, ProviderError } from '@swarph/models';
import { type Account, type Allowance, type Bill, CutByBudget } from '@swarph/runs';
import type { QueuedJob } from './jobs.ts';
import type { Request } from './protocol.ts';

type Calls = NonNullable<QueuedJob['modelCalls']>;

/** A worker's call on its way through the run's caller, which thus holds one budget and one rate limit for all. */
export interface Permit {
  /** Hands over what became of the request. False if none was out. */
  settle(outcome: Bill | Error): boolean;
  withdraw(): void;
}

export interface PermitCallbacks {
  onGranted(allowance: Allowance): void;
  onRefused(error: unknown): void;
}

export function seekPermit(
  { run: { caller } }: Calls,
  model: Model,
  request: Request,
  callbacks: PermitCallbacks,
): Permit {
  const withdrawal = new AbortController();
  let end: ((outcome: Bill | Error) => void) | undefined;

  const send = (allowance: Allowance): Promise<{ completion: Bill }> =>
    new Promise((resolve, reject) => {
      end = (outcome) => (outcome instanceof Error ? reject(outcome) : resolve({ completion: outcome }));
      callbacks.onGranted(allowance);
    });
  function settle(outcome: Bill | Error): boolean {
    const wasOut = end !== undefined;
    end?.(outcome);
    end = undefined;
    return wasOut;
  }

  caller
    .relay(model, { size: request.size, cap: request.cap, send, withdrawal: withdrawal.signal }, request.account)
    .catch((error: unknown) => withdrawal.signal.aborted || callbacks.onRefused(error));
  return {
    settle,
    withdraw() {
      withdrawal.abort();
      settle(new Error('withdrawn'));
    },
  };
}

/** A reply whose permit is gone, or came from an earlier submitter, was paid for all the same. */
export function countWithoutPermit(
  { run: { caller, costs } }: Calls,
  model: Model,
  account: Account,
  bill: Bill,
): void {
  costs.rowOf(model, account).actual.requests += 1;
  caller.budget.charge(caller.recordReply(model, account, bill));
}

export function reviveFault(fault: NonNullable<Request['fault']>): Error {
  if ('cut' in fault) return new CutByBudget(fault.cut);
  const { kind, message, resetAt, ...details } = fault;
  return new ProviderError(kind, message, { ...details, resetAt: resetAt ? new Date(resetAt) : undefined });
}

import { sumIfKnown } from '@swarph/base';
import type { Completion } from '@swarph/models';

/** What one run really sent and spent. Cached replies count under `cached` alone. */
export interface Tally {
  cached: number;
  /** Replies that this run received. */
  replies: number;
  /** Calls that ended with no reply. */
  errors: number;
  requests: number;
  retries: number;
  tokens_in: number;
  tokens_thought: number;
  tokens_out: number;
  /** Null once any reply's cost is unknown. */
  usd: number | null;
  /** Only on a plan that bills by them. Null once any reply's are unknown. */
  premium_requests?: number | null;
}

export function emptyTally(): Tally {
  return {
    cached: 0,
    replies: 0,
    errors: 0,
    requests: 0,
    retries: 0,
    tokens_in: 0,
    tokens_thought: 0,
    tokens_out: 0,
    usd: 0,
  };
}

/** What a reply cost. */
export type Bill = Pick<Completion, 'usage' | 'costUsd' | 'premiumRequests'>;

export function countCompletion(tally: Tally, { usage, costUsd, premiumRequests }: Bill): void {
  tally.replies += 1;
  tally.tokens_in += usage.tokensIn;
  tally.tokens_thought += usage.tokensThought;
  tally.tokens_out += usage.tokensOut;
  tally.usd = tally.usd === null || costUsd === null ? null : tally.usd + costUsd;
  if (premiumRequests === undefined) return;
  const { premium_requests: soFar = 0 } = tally;
  tally.premium_requests = sumIfKnown([soFar, premiumRequests]);
}

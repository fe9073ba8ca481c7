import { sum } from '@swarph/base';
import { type ChatRequest, type Model, costOf, estimateRequestTokens } from '@swarph/models';
import type { Tally } from './tally.ts';

export type Range = [low: number, high: number];

export interface Estimate {
  /** Calls still to make. */
  calls: number;
  requests: Range;
  tokens_in: Range;
  /** Thought tokens included. */
  tokens_out: Range;
  /** Null when the price is unknown. */
  usd: Range | null;
  /** How many replies of earlier runs it rests on. With none, reply lengths are a wide default. */
  earlier_replies: number;
  /** Only on a plan that bills by premium requests. */
  premium?: PremiumEstimate;
}

export interface PremiumEstimate {
  /** Null when the model's multiplier is unknown. */
  requests: Range | null;
  multiplier: number | null;
  usd_per_request: number;
  allowance: number;
}

/** Chat templates add a few tokens around each message. */
const TEMPLATE_TOKENS = 10;
/** Tokenisers differ, and ours only counts characters. */
const PROMPT_FACTOR: Range = [0.7, 1.5];
const KNOWN_REPLY_FACTOR: Range = [0.7, 1.5];
/** From a bare answer to a page of reasoning. */
const UNKNOWN_REPLY_TOKENS: Range = [5, 1000];
const UNKNOWN_RETRY_RATE = 0.15;
const BATCH_DISCOUNT = 0.5;

export function promptTokens({ program }: Model, request: ChatRequest): number {
  return estimateRequestTokens(request) + TEMPLATE_TOKENS + (program?.ownTokens ?? 0);
}

/** A program takes no limit. */
export function replyLimit({ program }: Model, request: ChatRequest | undefined): number | undefined {
  return program ? undefined : request?.settings.maxTokens;
}

/** `earlier` holds what this model did in earlier runs. A failed request is not billed, so retries add no dollars. */
export function estimateCalls(
  model: Model,
  requests: readonly ChatRequest[],
  { earlier, batch }: { earlier: readonly Tally[]; batch: boolean },
): Estimate {
  const { price } = model;
  const calls = requests.length;
  const replies = sum(earlier.map((tally) => tally.replies));
  const retryRate = replies ? sum(earlier.map((tally) => tally.retries)) / replies : UNKNOWN_RETRY_RATE;
  const prompts = sum(requests.map((request) => promptTokens(model, request)));
  const limit = replyLimit(model, requests[0]) ?? Infinity;
  const perReply = replyTokens(earlier);
  const tokensIn = atBothEnds((end) => Math.round(prompts * PROMPT_FACTOR[end]));
  const tokensOut = atBothEnds((end) => Math.round(calls * Math.min(perReply[end], limit)));

  const costAt = (end: 0 | 1): number => {
    if (!price || calls === 0) return 0;
    const meanCall = {
      tokensIn: tokensIn[end] / calls,
      tokensThought: 0,
      tokensOut: tokensOut[end] / calls,
      estimated: true,
    };
    return calls * costOf(price, meanCall) * (batch ? BATCH_DISCOUNT : 1);
  };
  return {
    calls,
    requests: [calls, calls + Math.ceil(calls * retryRate)],
    tokens_in: tokensIn,
    tokens_out: tokensOut,
    usd: price || calls === 0 ? atBothEnds(costAt) : null,
    earlier_replies: replies,
    ...estimatePremium(model, [calls, calls * (1 + retryRate)]),
  };
}

/**
 * What replaces an estimate's dollars on a plan that bills by the prompt, and nothing on any other. `prompts` is an
 * expectation, and is not rounded: rounding 1.15 up at every step would double the sum.
 */
function estimatePremium({ program }: Model, prompts: Range): Partial<Pick<Estimate, 'premium' | 'usd'>> {
  if (!program?.premium) return {};
  const { multiplier, usdPerRequest, allowance } = program.premium;
  const isKnown = multiplier !== null || prompts[1] === 0;
  const requests = isKnown ? atBothEnds((end) => prompts[end] * (multiplier ?? 0)) : null;
  return {
    usd: requests && atBothEnds((end) => requests[end] * usdPerRequest),
    premium: { requests, multiplier, usd_per_request: usdPerRequest, allowance },
  };
}

function replyTokens(earlier: readonly Tally[]): Range {
  const means = earlier.map(({ tokens_out, tokens_thought, replies }) => (tokens_out + tokens_thought) / replies);
  if (means.length === 0) return UNKNOWN_REPLY_TOKENS;
  return [Math.min(...means) * KNOWN_REPLY_FACTOR[0], Math.max(...means) * KNOWN_REPLY_FACTOR[1]];
}

export function atBothEnds(valueAt: (end: 0 | 1) => number): Range {
  return [valueAt(0), valueAt(1)];
}

import { amount, count, described, sum, z } from '@swarph/base';
import { type ChatRequest, type Model, costOfRequest, estimateRequestTokens, mostRequestTokens } from '@swarph/models';

export const rangeSchema = z.tuple([amount, amount]);

export const estimateSchema = z.object({
  calls: described('Calls still to make.', count),
  requests: rangeSchema,
  tokens_in: rangeSchema,
  tokens_out: described('Thought tokens included.', rangeSchema),
  usd: described('Null when the price is unknown.', z.nullable(rangeSchema)),
  typical_usd: described("Only for an agent's work, whose range is wide.", z.optional(z.nullable(amount))),
  earlier_replies: described('How many replies of earlier runs it rests on. With none, it rests on defaults.', count),
  premium: z.optional(
    z.object({
      requests: described("Null when the model's multiplier is unknown.", z.nullable(rangeSchema)),
      multiplier: z.nullable(amount),
      usd_per_request: amount,
      allowance: amount,
    }),
  ),
});

export const tallySchema = z.object({
  cached: described('Cached replies count here alone.', count),
  replies: count,
  errors: described('Calls that ended with no reply.', count),
  requests: count,
  retries: count,
  tokens_in: amount,
  tokens_thought: amount,
  tokens_out: amount,
  usd: described(
    'With the failed requests that may have been billed. Null once any cost is unknown.',
    z.nullable(amount),
  ),
  premium_requests: described('Only on a plan that bills by them.', z.optional(z.nullable(amount))),
});

export type Range = z.infer<typeof rangeSchema>;
export type Estimate = z.infer<typeof estimateSchema>;
/** What one run really sent and spent. */
export type Tally = z.infer<typeof tallySchema>;

/** Chat templates add a few tokens around each message. */
const TEMPLATE_TOKENS = 10;
/** Tokenisers differ, and ours only counts characters. */
const PROMPT_FACTOR: Range = [0.7, 1.5];
const KNOWN_REPLY_FACTOR: Range = [0.7, 1.5];
/** From a bare answer to a page of reasoning. */
const UNKNOWN_REPLY_TOKENS: Range = [5, 1000];
const UNKNOWN_RETRY_RATE = 0.15;
export const BATCH_DISCOUNT = 0.5;

export interface RequestSize {
  /** An estimate. */
  tokensIn: number;
  /** A bound. */
  mostTokensIn: number;
  /** The user's own limit. A program takes none. */
  maxTokens: number | undefined;
}

export function measureRequest(model: Model, request: ChatRequest): RequestSize {
  const { spec, program } = model;
  const added = addedTokens(model, request);
  return {
    tokensIn: estimateRequestTokens(request) + added,
    mostTokensIn: mostRequestTokens(request, spec.id) + added,
    maxTokens: program ? undefined : request.settings.maxTokens,
  };
}

function addedTokens({ program }: Model, { messages }: ChatRequest): number {
  return messages.filter(({ role }) => role !== 'system').length * TEMPLATE_TOKENS + (program?.ownTokens ?? 0);
}

/**
 * `earlier` holds what this model did in earlier runs. Most failed requests are not billed, so retries add no dollars.
 */
export function estimateCalls(
  model: Model,
  requests: readonly ChatRequest[],
  { earlier, batch }: { earlier: readonly Tally[]; batch: boolean },
): Estimate {
  const { price } = model;
  const calls = requests.length;
  const replies = sum(earlier.map((tally) => tally.replies));
  const retryRate = replies ? sum(earlier.map((tally) => tally.retries)) / replies : UNKNOWN_RETRY_RATE;
  const prompts = requests.map((request) => estimateRequestTokens(request) + addedTokens(model, request));
  const limit = (requests[0] && measureRequest(model, requests[0]).maxTokens) ?? Infinity;
  const perReply = replyTokens(earlier);
  const tokensIn = atBothEnds((end) => Math.round(sum(prompts) * PROMPT_FACTOR[end]));
  const tokensOut = atBothEnds((end) => Math.round(calls * Math.min(perReply[end], limit)));

  const costAt = (end: 0 | 1): number => {
    if (!price || calls === 0) return 0;
    const costs = prompts.map((prompt) => {
      const usage = { tokensIn: prompt * PROMPT_FACTOR[end], tokensThought: 0, tokensOut: tokensOut[end] / calls };
      return costOfRequest(price, usage);
    });
    return sum(costs) * (batch ? BATCH_DISCOUNT : 1);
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

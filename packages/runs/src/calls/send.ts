import type { ChatRequest, Completion, Model, PriceLimit } from '@swarph/models';
import type { Bill } from '../money/costs.ts';
import type { Waste } from './stops.ts';

/** What one request may use. It is plain data, so that a worker can be given it. */
export interface Allowance {
  timeoutMs: number;
  /** These four are the budget's. */
  maxTokens?: number;
  maxUsd?: number;
  maxPrice?: PriceLimit;
  reservedUsd?: number;
  /** By the earlier tries of this call. */
  waste: Waste;
}

export interface TimedCompletion {
  completion: Completion;
  latencyMs: number;
  waste?: Waste;
}

/** The budget's token limit cut a reply short. It was paid for, and says nothing of the model. */
export class CutByBudget extends Error {
  override name = 'CutByBudget';
  readonly bill: Bill;

  constructor(bill: Bill) {
    super("the reply was cut at the budget's token limit");
    this.bill = bill;
  }
}

/** Makes one attempt. */
export async function sendRequest(
  model: Model,
  request: ChatRequest,
  { timeoutMs, maxTokens, maxUsd, maxPrice, reservedUsd = 0, waste }: Allowance,
  signal: AbortSignal | undefined,
): Promise<TimedCompletion> {
  const { settings, checkout } = request;
  const limited = {
    ...request,
    settings: { ...settings, ...(maxTokens !== undefined && { maxTokens }), ...(maxPrice && { maxPrice }) },
    ...(checkout && maxUsd !== undefined && { checkout: { ...checkout, maxUsd: Math.min(checkout.maxUsd, maxUsd) } }),
  };
  const sentAt = performance.now();
  const completion = await model.complete(limited, { timeoutMs, signal });
  if (isCutAt(maxTokens, model, completion)) throw new CutByBudget(billOf(completion));
  const { usage } = completion;
  const unstatedUsd = usage.estimated && maxPrice ? Math.max(0, reservedUsd - (completion.costUsd ?? 0)) : 0;
  return {
    completion,
    latencyMs: performance.now() - sentAt,
    waste: { ...waste, unsureUsd: waste.unsureUsd + unstatedUsd },
  };
}

/** Whether a budget's token limit cut this reply. One that ended well before the limit was cut by the server's own. */
export function isCutAt(maxTokens: number | undefined, model: Model, { truncated, usage }: Completion): boolean {
  if (!truncated || maxTokens === undefined || maxTokens === model.maxOutputTokens) return false;
  return usage.estimated || usage.tokensOut + usage.tokensThought >= 0.9 * maxTokens;
}

export function billOf({ usage, costUsd, premiumRequests, answeredBy, warnings }: Bill): Bill {
  return { usage, costUsd, premiumRequests, answeredBy, warnings };
}

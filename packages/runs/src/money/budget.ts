import { SwarphError, dollars } from '@swarph/base';
import { type ChatRequest, type Model, costOf } from '@swarph/models';
import { promptTokens, replyLimit } from './estimate.ts';
import type { Bill } from './tally.ts';

/** Sums of prices are not exact in binary. */
const ROUNDING_USD = 1e-9;

export class BudgetSpent extends Error {
  override name = 'BudgetSpent';
}

/** Ends a reservation, with the reply if one came. */
export type Settle = (bill: Bill | undefined) => void;

/** As much of a request as the budget needs. */
export interface RequestSize {
  tokensIn: number;
  mostTokensOut: number | undefined;
}

export function sizeOf(model: Model, request: ChatRequest): RequestSize {
  return { tokensIn: promptTokens(model, request), mostTokensOut: replyLimit(model, request) };
}

export interface Budget {
  /** Waits until the request fits beside those in flight, and fails with `BudgetSpent` if it never will. */
  reserve(model: Model, size: RequestSize): Promise<Settle>;
  /** Counts a reply for which nothing is reserved. */
  charge(model: Model, bill: Bill): void;
  /** Commits money for good, as a batch does. */
  commit(usd: number): void;
}

/** The dearest and the longest reply that a model has given in this run. */
interface Seen {
  usd: number;
  tokens: number;
}

export function createBudget(maxUsd: number | undefined): Budget {
  if (maxUsd === undefined) return { reserve: () => Promise.resolve(() => {}), charge: () => {}, commit: () => {} };
  const seen = new Map<Model, Seen>();
  const inFlight = new Set<{ model: Model; usd: number }>();
  let waiting: (() => void)[] = [];
  let spentUsd = 0;

  const fits = (usd: number): boolean =>
    [...inFlight].reduce((total, held) => total + held.usd, spentUsd + usd) <= maxUsd + ROUNDING_USD;
  const refusal = (usd: number): BudgetSpent =>
    new BudgetSpent(
      `Stopped by the budget: ${dollars(spentUsd)} of --max-usd ${maxUsd} is spent, and the next request could cost ${dollars(usd)}.`,
    );

  async function reserve(model: Model, size: RequestSize): Promise<Settle> {
    for (;;) {
      const held = { model, usd: mostItMayCost(model, size, seen.get(model)) };
      // Until a model's first reply shows what it costs, it gets one request at a time.
      const isProbing = !seen.has(model) && [...inFlight].some((other) => other.model === model);
      if (!isProbing && fits(held.usd)) {
        inFlight.add(held);
        return (bill) => {
          inFlight.delete(held);
          if (bill) charge(model, bill);
          waiting.forEach((wake) => wake());
          waiting = [];
        };
      }
      if (inFlight.size === 0) throw refusal(held.usd);
      await new Promise<void>((wake) => waiting.push(wake));
    }
  }

  function charge(model: Model, { costUsd, usage }: Bill): void {
    const { usd, tokens } = seen.get(model) ?? { usd: 0, tokens: 0 };
    // A program may not say what it spent. Its price then stands in, so that the cap is still reached.
    const charged = costUsd ?? (model.price ? costOf(model.price, usage) : 0);
    spentUsd += charged;
    seen.set(model, {
      usd: Math.max(usd, charged),
      tokens: Math.max(tokens, usage.tokensOut + usage.tokensThought),
    });
  }

  return {
    reserve,
    charge,
    commit(usd) {
      if (!fits(usd)) throw refusal(usd);
      spentUsd += usd;
    },
  };
}

/** With a token limit this is a bound. Without one, twice the longest reply so far stands in for it. */
function mostItMayCost(model: Model, { tokensIn, mostTokensOut }: RequestSize, seen: Seen | undefined): number {
  const tokensOut = mostTokensOut ?? 2 * (seen?.tokens ?? 0);
  const usage = { tokensIn, tokensThought: 0, tokensOut, estimated: true };
  return Math.max(seen?.usd ?? 0, model.price ? costOf(model.price, usage) : 0);
}

export function refuseUnpriced(models: readonly Model[]): void {
  const unpriced = models.filter(({ price }) => !price).map(({ spec }) => spec.label);
  if (unpriced.length === 0) return;
  throw new SwarphError(
    `--max-usd cannot cap ${unpriced.join(', ')}: the price is unknown. Run \`swarph bench prices --refresh\`, ` +
      'give a price in the providers file, or pass --allow-unpriced.',
  );
}

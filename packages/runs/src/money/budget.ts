import { dollars, sum } from '@swarph/base';
import { type Model, type Price, type PriceLimit, costOf, costOfRequest, priceAt } from '@swarph/models';
import type { Bill } from './costs.ts';
import { BATCH_DISCOUNT, type RequestSize } from './estimate.ts';

/** Sums of prices are not exact in binary. */
const ROUNDING_USD = 1e-9;
/** Servers refuse a limit above their model's, and where that is unknown most take this one. */
const USUAL_CEILING = 16_384;
/** A request gets no more than a share of what is left, so that several can be out at once, but at least this much. */
const SHARES = 8;
const LEAST_SHARED_TOKENS = 2048;
const LEAST_TOKENS = 64;
const LEAST_BATCH_TOKENS = 256;
/** A reply that a limit has cut is asked for again with this many times as much. */
const GROWTH = 8;
/** A router that has no route at this many times the listed price has some other fault. */
const MOST_MARKUP = 64;

export class BudgetSpent extends Error {
  override name = 'BudgetSpent';
}

/** A request does not fit the cap of its own job. Other jobs go on. */
export class CapReached extends Error {
  override name = 'CapReached';

  constructor(usd: number) {
    super(`the next request could cost ${dollars(usd)}`);
  }
}

/** What bounds a call's token limit, besides the budget. */
export interface LimitBounds {
  /** What is left to the job that makes the call, such as one attempt. */
  capUsd?: number;
  /** The reply was cut at this many tokens. */
  cutAt?: number;
  /** The server refused a limit above this. */
  atMost?: number;
}

/** The highest prices that a reservation covers, and how many times the listed ones they are. */
export type MaxPrice = PriceLimit & { markup: number };

/** Money that is held for work under way. */
export interface Reservation {
  /** The most that the work can cost. Null without a budget. */
  usd: number | null;
  /** The token limit that keeps to it, if the user's own does not. */
  maxTokens?: number;
  /** All that is left, for a program that can keep to a sum. */
  maxUsd?: number;
  /** For a router, which chooses between providers with different prices. */
  maxPrice?: MaxPrice;
  /** For a batch: the part of `usd` that covers one of its requests. */
  shareOf?(model: Model, size: RequestSize): number;
  settle(spentUsd: number): void;
}

type Plan = Omit<Reservation, 'settle'> & { usd: number };

export interface Budget {
  /** Waits until the request fits beside those in flight, and fails with `BudgetSpent` or `CapReached` if it never will. */
  reserve(model: Model, size: RequestSize, bounds: LimitBounds): Promise<Reservation>;
  /** One token limit for all of a run's batches, which cannot wait for each other. */
  reserveBatch(requests: readonly { model: Model; size: RequestSize }[], bounds: LimitBounds): Reservation;
  /** Learns from a reply, and gives what it counts as. */
  observe(model: Model, bill: Pick<Bill, 'usage' | 'costUsd'>): number;
  /** A router had no provider at that price, so later requests reserve twice as much. False once that is pointless. */
  raisePriceLimit(model: Model, refused: MaxPrice): boolean;
  /** Counts money for which nothing was reserved. */
  charge(usd: number): void;
}

/** What a model's replies have shown in this run. */
interface History {
  replies: number;
  tokens: number;
  longest: number;
  highestUsd: number;
}

const UNLIMITED: Reservation = { usd: null, settle: () => {} };

/** Without `maxUsd`, only the requests that bring a cap of their own are limited. */
export function createBudget(maxUsd: number = Infinity): Budget {
  const isCapped = maxUsd !== Infinity;
  const histories = new Map<Model, History>();
  /** How much more than its listed price a model's provider has charged, or asked for. */
  const markups = new Map<Model, number>();
  const inFlight = new Set<{ model?: Model; usd: number }>();
  let waiting: (() => void)[] = [];
  let spentUsd = 0;

  const left = (): number => maxUsd - spentUsd + ROUNDING_USD;
  const markupOf = (model: Model): number => markups.get(model) ?? 1;
  const refuse = (usd: number): BudgetSpent =>
    new BudgetSpent(
      `Stopped by the budget: ${dollars(spentUsd)} of --max-usd ${maxUsd} is spent or may be, and the next request could cost ${dollars(usd)}.`,
    );

  function hold(model: Model | undefined, planned: Plan): Reservation {
    const held = { model, usd: planned.usd };
    inFlight.add(held);
    function settle(usd: number): void {
      inFlight.delete(held);
      spentUsd += usd;
      waiting.forEach((wake) => wake());
      waiting = [];
    }
    return { ...planned, settle };
  }

  /** Its `usd` is above what is left only if no useful request fits. */
  function plan(model: Model, size: RequestSize, { cutAt = 0, atMost = Infinity, capUsd }: LimitBounds): Plan {
    const history = histories.get(model);
    const room = Math.min(left(), (capUsd ?? Infinity) + ROUNDING_USD);
    if (!model.price || model.program) {
      // Neither takes a limit that bounds its cost, so its most expensive request so far is the estimate.
      const known = model.price ? costOf(model.price, { tokensIn: size.tokensIn, tokensThought: 0, tokensOut: 0 }) : 0;
      return { usd: Math.max(known, history?.highestUsd ?? 0), maxUsd: room };
    }
    const { fixed, perToken, maxPrice } = ratesOf(model.price, size, markupOf(model));
    if (perToken === 0) return { usd: fixed, maxPrice };
    const affordable = (usd: number): number => Math.floor((usd - fixed) / perToken);

    const own = size.maxTokens ?? model.maxOutputTokens;
    let wanted = Math.min(own ?? USUAL_CEILING, atMost);
    if (cutAt > 0) {
      wanted = Math.min(own ?? Infinity, GROWTH * cutAt);
    } else if (!size.maxTokens) {
      if (history)
        wanted = Math.min(wanted, Math.max(affordable(left() / SHARES), 4 * history.longest, LEAST_SHARED_TOKENS));
      // A lost request keeps its reservation, and one of those must not use up a whole cap.
      if (capUsd !== undefined) wanted = Math.min(wanted, USUAL_CEILING);
    }
    // Where a capped job ends must not depend on the replies to other jobs.
    const usual = history && room === left() ? Math.ceil(history.tokens / history.replies) : 0;
    const useful = Math.min(wanted, Math.max(LEAST_TOKENS, 2 * cutAt, usual));
    const limit = Math.max(useful, Math.min(wanted, affordable(room)));
    return { usd: fixed + limit * perToken, maxTokens: limit === size.maxTokens ? undefined : limit, maxPrice };
  }

  return {
    async reserve(model, size, bounds) {
      // A model with no bound on its cost has only its most expensive request to go by, and that may be another job's.
      const capUsd = model.price && !model.program ? bounds.capUsd : undefined;
      if (!isCapped && capUsd === undefined) return UNLIMITED;
      if (isFree(model)) return { usd: 0, settle: (usd) => (spentUsd += usd) };
      for (;;) {
        const planned = plan(model, size, { ...bounds, capUsd });
        const { usd } = planned;
        if (capUsd !== undefined && capUsd < left() && usd > capUsd + ROUNDING_USD) throw new CapReached(usd);
        if (usd > left() || left() <= 2 * ROUNDING_USD) throw refuse(usd);
        // Until a reply shows what a model charges, it gets one request at a time. So does a program whose cost varies.
        const goesAlone = !histories.has(model) || (model.program !== undefined && !model.program.hasFixedPrice);
        const isBlocked = isCapped && goesAlone && [...inFlight].some((other) => other.model === model);
        if (!isBlocked && sum([...inFlight].map((other) => other.usd)) + usd <= left()) return hold(model, planned);
        await new Promise<void>((wake) => waiting.push(wake));
      }
    },
    reserveBatch(requests, { cutAt = 0 }) {
      if (!isCapped) return UNLIMITED;
      const priced = requests.filter(({ model }) => model.price && !isFree(model));
      const batchRatesOf = (model: Model, size: RequestSize): ReturnType<typeof ratesOf> =>
        ratesOf(model.price!, size, BATCH_DISCOUNT * markupOf(model));
      const rates = priced.map(({ model, size }) => ({ ...batchRatesOf(model, size), size }));
      const costAt = (limit: number): number =>
        sum(rates.map(({ fixed, perToken, size }) => fixed + perToken * (size.maxTokens ?? limit)));
      const usualCeiling = Math.max(USUAL_CEILING, GROWTH * cutAt);
      const ceiling = priced.reduce(
        (most, { model }) => Math.min(most, model.maxOutputTokens ?? usualCeiling),
        Infinity,
      );
      const useful = Math.min(ceiling, Math.max(LEAST_BATCH_TOKENS, 2 * cutAt));
      const room = left() - sum([...inFlight].map((other) => other.usd));
      if (costAt(useful) > room || room <= 2 * ROUNDING_USD) throw refuse(costAt(useful));

      const perToken = costAt(1) - costAt(0);
      const limit = Math.min(ceiling, Math.floor((room - costAt(0)) / perToken));
      // A limit that bounds no cost could only cut replies short.
      const maxTokens = perToken === 0 ? undefined : limit;
      function shareOf(model: Model, size: RequestSize): number {
        if (!model.price) return 0;
        const rate = batchRatesOf(model, size);
        return rate.fixed + rate.perToken * (size.maxTokens ?? maxTokens ?? 0);
      }
      return { ...hold(undefined, { usd: costAt(maxTokens ?? 0), maxTokens }), shareOf };
    },
    observe(model, { costUsd, usage }) {
      const listed = model.price ? costOfRequest(model.price, usage) : 0;
      // A program may not say what it spent. The cost is then estimated from its price, so that the cap is still reached.
      const usd = costUsd ?? listed;
      const tokens = usage.tokensOut + usage.tokensThought;
      const before = histories.get(model) ?? { replies: 0, tokens: 0, longest: 0, highestUsd: 0 };
      histories.set(model, {
        replies: before.replies + 1,
        tokens: before.tokens + tokens,
        longest: Math.max(before.longest, tokens),
        highestUsd: Math.max(before.highestUsd, usd),
      });
      if (listed > 0) markups.set(model, Math.max(markupOf(model), usd / listed));
      return usd;
    },
    raisePriceLimit(model, refused) {
      const markup = 2 * refused.markup;
      if (markup > MOST_MARKUP) return false;
      markups.set(model, Math.max(markupOf(model), markup));
      return true;
    },
    charge: (usd) => (spentUsd += usd),
  };
}

export function isFree({ price }: Model): boolean {
  return price !== null && Object.values(price).every((rate) => !rate);
}

/** The highest possible cost of a request's input, and of each token of its reply. */
function ratesOf(
  price: Price,
  { mostTokensIn }: RequestSize,
  markup: number,
): { fixed: number; perToken: number; maxPrice: MaxPrice } {
  const rates = priceAt(price, mostTokensIn);
  // Without the binary remainder, by which a limit could fall just below the listed price.
  const marked = (rate: number): number => Number((markup * rate).toPrecision(10));
  const input = { tokensIn: mostTokensIn, tokensThought: 0, tokensOut: 0 };
  const inputUsd = Math.max(costOf(rates, input), costOf(rates, input, { read: 0, written: mostTokensIn }));
  return {
    fixed: markup * inputUsd,
    perToken: (markup * Math.max(rates.outPerMtok, rates.thoughtPerMtok ?? 0)) / 1e6,
    maxPrice: {
      inPerMtok: marked(rates.inPerMtok),
      outPerMtok: marked(rates.outPerMtok),
      perRequest: marked(rates.perRequest ?? 0),
      markup,
    },
  };
}

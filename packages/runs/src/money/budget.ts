import { dollars, sum } from '@swarph/base';
import { type Model, type Price, costOf, costOfRequest, priceAt } from '@swarph/models';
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

export class BudgetSpent extends Error {
  override name = 'BudgetSpent';
}

/** What earlier tries of a call have shown about its token limit. */
export interface LimitBounds {
  /** The reply was cut at this many tokens. */
  cutAt?: number;
  /** The server refused a limit above this. */
  atMost?: number;
}

/** Money that is held for work under way. */
export interface Reservation {
  /** The most that the work can cost. Null without a budget. */
  usd: number | null;
  /** The token limit that keeps to it, if the user's own does not. */
  maxTokens?: number;
  /** All that is left, for a program that can keep to a sum. */
  maxUsd?: number;
  settle(spentUsd: number): void;
}

export interface Budget {
  /** Waits until the request fits beside those in flight, and fails with `BudgetSpent` if it never will. */
  reserve(model: Model, size: RequestSize, bounds: LimitBounds): Promise<Reservation>;
  /** One token limit for all of a run's batches, which cannot wait for each other. */
  reserveBatch(requests: readonly { model: Model; size: RequestSize }[]): Reservation;
  /** Learns from a reply, and gives what it counts as. */
  observe(model: Model, bill: Pick<Bill, 'usage' | 'costUsd'>): number;
  /** Counts money for which nothing was reserved. */
  charge(usd: number): void;
}

/** What a model's replies have shown in this run. */
interface History {
  replies: number;
  tokens: number;
  longest: number;
  dearestUsd: number;
  /** How much more than its listed price the provider has charged. */
  markup: number;
}

const UNLIMITED: Reservation = { usd: null, settle: () => {} };

export function createBudget(maxUsd: number | undefined): Budget {
  if (maxUsd === undefined)
    return { reserve: async () => UNLIMITED, reserveBatch: () => UNLIMITED, observe: () => 0, charge: () => {} };
  const histories = new Map<Model, History>();
  const inFlight = new Set<{ model?: Model; usd: number }>();
  let waiting: (() => void)[] = [];
  let spentUsd = 0;

  const left = (): number => maxUsd - spentUsd + ROUNDING_USD;
  const refuse = (usd: number): BudgetSpent =>
    new BudgetSpent(
      `Stopped by the budget: ${dollars(spentUsd)} of --max-usd ${maxUsd} is spent or may be, and the next request could cost ${dollars(usd)}.`,
    );

  function hold(held: { model?: Model; usd: number }, limits: Pick<Reservation, 'maxTokens' | 'maxUsd'>): Reservation {
    inFlight.add(held);
    function settle(usd: number): void {
      inFlight.delete(held);
      spentUsd += usd;
      waiting.forEach((wake) => wake());
      waiting = [];
    }
    return { usd: held.usd, ...limits, settle };
  }

  function plan(
    model: Model,
    size: RequestSize,
    { cutAt = 0, atMost = Infinity }: LimitBounds,
  ): Omit<Reservation, 'settle'> & { usd: number } {
    const history = histories.get(model);
    if (!model.price || model.program) {
      // Neither takes a limit that bounds its cost, so its dearest request so far stands in.
      const known = model.price ? costOf(model.price, { tokensIn: size.tokensIn, tokensThought: 0, tokensOut: 0 }) : 0;
      return { usd: Math.max(known, history?.dearestUsd ?? 0), maxUsd: left() };
    }
    const { fixed, perToken } = ratesOf(model.price, size, history?.markup ?? 1);
    if (perToken === 0) return { usd: fixed };
    const affordable = (usd: number): number => Math.floor((usd - fixed) / perToken);
    const own = size.maxTokens ?? model.maxOutputTokens;
    const share =
      history && !size.maxTokens
        ? Math.max(affordable(left() / SHARES), 4 * history.longest, LEAST_SHARED_TOKENS)
        : Infinity;
    const wanted =
      cutAt > 0 ? Math.min(own ?? Infinity, GROWTH * cutAt) : Math.min(own ?? USUAL_CEILING, share, atMost);
    const useful = Math.min(
      wanted,
      Math.max(LEAST_TOKENS, 2 * cutAt, history ? Math.ceil(history.tokens / history.replies) : 0),
    );
    const limit = Math.max(useful, Math.min(wanted, affordable(left())));
    return { usd: fixed + limit * perToken, maxTokens: limit === size.maxTokens ? undefined : limit };
  }

  return {
    async reserve(model, size, bounds) {
      if (isFree(model)) return { usd: 0, settle: (usd) => (spentUsd += usd) };
      for (;;) {
        const { usd, ...limits } = plan(model, size, bounds);
        if (usd > left() || left() <= 2 * ROUNDING_USD) throw refuse(usd);
        // Until a reply shows what a model charges, it gets one request at a time. So does a program whose cost varies.
        const goesAlone = !histories.has(model) || (model.program !== undefined && !model.program.hasFixedPrice);
        const isBlocked = goesAlone && [...inFlight].some((other) => other.model === model);
        if (!isBlocked && sum([...inFlight].map((other) => other.usd)) + usd <= left())
          return hold({ model, usd }, limits);
        await new Promise<void>((wake) => waiting.push(wake));
      }
    },
    reserveBatch(requests) {
      const rates = requests.flatMap(({ model, size }) =>
        model.price ? { ...ratesOf(model.price, size, BATCH_DISCOUNT), size } : [],
      );
      const costAt = (limit: number): number =>
        sum(rates.map(({ fixed, perToken, size }) => fixed + perToken * (size.maxTokens ?? limit)));
      const ceiling = requests.reduce(
        (most, { model }) => Math.min(most, model.maxOutputTokens ?? USUAL_CEILING),
        Infinity,
      );
      if (costAt(LEAST_BATCH_TOKENS) > left()) throw refuse(costAt(LEAST_BATCH_TOKENS));
      const limit = Math.min(ceiling, Math.floor((left() - costAt(0)) / (costAt(1) - costAt(0))));
      return hold({ usd: costAt(limit) }, { maxTokens: limit });
    },
    observe(model, { costUsd, usage }) {
      const listed = model.price ? costOfRequest(model.price, usage) : 0;
      // A program may not say what it spent. Its price then stands in, so that the cap is still reached.
      const usd = costUsd ?? listed;
      const tokens = usage.tokensOut + usage.tokensThought;
      const before = histories.get(model) ?? { replies: 0, tokens: 0, longest: 0, dearestUsd: 0, markup: 1 };
      histories.set(model, {
        replies: before.replies + 1,
        tokens: before.tokens + tokens,
        longest: Math.max(before.longest, tokens),
        dearestUsd: Math.max(before.dearestUsd, usd),
        markup: Math.max(before.markup, listed > 0 ? usd / listed : 1),
      });
      return usd;
    },
    charge: (usd) => (spentUsd += usd),
  };
}

export function isFree({ price }: Model): boolean {
  return price !== null && Object.values(price).every((rate) => !rate);
}

/** The dearest that a request's input can be, and each token of its reply. */
function ratesOf(price: Price, { mostTokensIn }: RequestSize, factor: number): { fixed: number; perToken: number } {
  const {
    inPerMtok,
    cacheWritePerMtok = 0,
    outPerMtok,
    thoughtPerMtok = 0,
    perRequest = 0,
  } = priceAt(price, mostTokensIn);
  return {
    fixed: factor * (perRequest + (mostTokensIn * Math.max(inPerMtok, cacheWritePerMtok)) / 1e6),
    perToken: (factor * Math.max(outPerMtok, thoughtPerMtok)) / 1e6,
  };
}

import type { Price, Usage } from '../model.ts';

export const FREE: Price = { inPerMtok: 0, outPerMtok: 0 };

/** The parts of a request's tokens that the provider read from its cache, and wrote to it. */
export interface CacheTokens {
  read: number;
  written: number;
}

/** What Anthropic and OpenAI charge for a cache write, relative to plain input. Used when the price is unknown. */
const CACHE_WRITE_FACTOR = 1.25;

/** The price of one request. A sum of requests has no tier. */
export function priceAt(price: Price, tokensIn: number): Price {
  return price.tiers?.findLast(({ minTokensIn }) => tokensIn >= minTokensIn)?.price ?? price;
}

/** Dollars for one request, at the tier of its prompt. */
export function costOfRequest(price: Price, usage: Omit<Usage, 'estimated'>, cache?: CacheTokens): number {
  return costOf(priceAt(price, usage.tokensIn), usage, cache);
}

/** Dollars at these rates, whatever the size. */
export function costOf(
  price: Price,
  usage: Omit<Usage, 'estimated'>,
  { read, written }: CacheTokens = { read: 0, written: 0 },
): number {
  const microdollars =
    (usage.tokensIn - read - written) * price.inPerMtok +
    read * (price.cachedInPerMtok ?? price.inPerMtok) +
    written * (price.cacheWritePerMtok ?? price.inPerMtok * CACHE_WRITE_FACTOR) +
    usage.tokensThought * (price.thoughtPerMtok ?? price.outPerMtok) +
    usage.tokensOut * price.outPerMtok;
  return microdollars / 1e6 + (price.perRequest ?? 0);
}

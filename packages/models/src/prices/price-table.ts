import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Stored, amount, count, defineFormat, described, writeJsonFile, z } from '@swarph/base';
import type { Price } from '../model.ts';

const ratesSchema = z.object({
  in_per_mtok: amount,
  out_per_mtok: amount,
  cached_in_per_mtok: z.optional(amount),
  cache_write_per_mtok: z.optional(amount),
  thought_per_mtok: z.optional(amount),
  per_request: z.optional(amount),
});

export const storedPriceSchema = z.extend(ratesSchema, {
  max_output_tokens: z.optional(count),
  tiers: described(
    'The rates of a whole request with a long prompt.',
    z.optional(z.array(z.extend(ratesSchema, { min_tokens_in: count }))),
  ),
});

export const priceTableFormat = defineFormat({
  name: 'price table',
  description: 'Prices in dollars per million tokens, but for per_request, and the longest reply of each model.',
  version: 1,
  schema: z.object({
    fetched_at: described('ISO 8601.', z.string()),
    prices: described("By OpenRouter's model id.", z.record(z.string(), storedPriceSchema)),
  }),
  advice: 'Delete it, or replace it with `swarph bench prices --refresh`.',
});

export type StoredPrice = z.infer<typeof storedPriceSchema>;
export type PriceTable = Stored<typeof priceTableFormat>;

const fileIn = (home: string): string => join(home, 'prices.json');

/** Fetches OpenRouter's prices and stores them. If that fails, the stored table stays as it was. */
export async function savePrices(home: string, prices: PriceTable['prices']): Promise<PriceTable> {
  const table = { version: priceTableFormat.version, fetched_at: new Date().toISOString(), prices };
  await writeJsonFile(fileIn(home), table);
  return table;
}

/** The stored table, or undefined if prices were never fetched. */
export function readPrices(home: string): PriceTable | undefined {
  const file = fileIn(home);
  return existsSync(file) ? priceTableFormat.read(file) : undefined;
}

export function findPrice(table: PriceTable | undefined, id: string): StoredPrice | undefined {
  return table && Object.hasOwn(table.prices, id) ? table.prices[id] : undefined;
}

export function toPrice(stored: StoredPrice): Price {
  return {
    inPerMtok: stored.in_per_mtok,
    outPerMtok: stored.out_per_mtok,
    cachedInPerMtok: stored.cached_in_per_mtok,
    cacheWritePerMtok: stored.cache_write_per_mtok,
    thoughtPerMtok: stored.thought_per_mtok,
    perRequest: stored.per_request,
    tiers: stored.tiers?.map((tier) => ({ minTokensIn: tier.min_tokens_in, price: toPrice(tier) })),
  };
}

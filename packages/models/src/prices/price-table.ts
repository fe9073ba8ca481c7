import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Env, SwarphError, isRecord, readJsonFile, writeJsonFile } from '@swarph/base';
import type { Price } from '../model.ts';

const MAX_MEGABYTES = 32;

/** Dollars per million tokens, but for `per_request`. */
export interface StoredPrice {
  in_per_mtok: number;
  out_per_mtok: number;
  cached_in_per_mtok?: number;
  thought_per_mtok?: number;
  per_request?: number;
}

export interface PriceTable {
  version: 1;
  /** ISO 8601. */
  fetched_at: string;
  /** By OpenRouter's model id. */
  prices: Record<string, StoredPrice>;
}

const fileIn = (home: string): string => join(home, 'prices.json');

/** Fetches OpenRouter's prices and stores them. If that fails, the stored table stays as it was. */
export async function refreshPrices({ env, home }: { env: Env; home: string }): Promise<PriceTable> {
  const { fetchPrices } = await import('./fetch-prices.ts');
  const table: PriceTable = { version: 1, fetched_at: new Date().toISOString(), prices: await fetchPrices(env) };
  await writeJsonFile(fileIn(home), table);
  return table;
}

/** The stored table, or undefined if prices were never fetched. */
export function readPrices(home: string): PriceTable | undefined {
  const file = fileIn(home);
  if (!existsSync(file)) return undefined;
  const advice = 'Delete it, or replace it with `swarph bench prices --refresh`.';
  let table: unknown;
  try {
    table = readJsonFile(file, MAX_MEGABYTES);
  } catch (error) {
    throw error instanceof SwarphError ? new SwarphError(`${error.message}. ${advice}`) : error;
  }
  if (!isPriceTable(table)) throw new SwarphError(`${file}: not a price table of version 1. ${advice}`);
  return table;
}

function isPriceTable(table: unknown): table is PriceTable {
  if (!isRecord(table) || table.version !== 1 || typeof table.fetched_at !== 'string') return false;
  return isRecord(table.prices) && Object.values(table.prices).every(isStoredPrice);
}

export function isStoredPrice(price: unknown): price is StoredPrice {
  if (!isRecord(price) || !('in_per_mtok' in price && 'out_per_mtok' in price)) return false;
  return Object.values(price).every((dollars) => Number.isFinite(dollars) && (dollars as number) >= 0);
}

export function priceIn(table: PriceTable | undefined, id: string): Price | null {
  const stored = table && Object.hasOwn(table.prices, id) ? table.prices[id] : undefined;
  if (!stored) return null;
  return {
    inPerMtok: stored.in_per_mtok,
    outPerMtok: stored.out_per_mtok,
    cachedInPerMtok: stored.cached_in_per_mtok,
    thoughtPerMtok: stored.thought_per_mtok,
    perRequest: stored.per_request,
  };
}

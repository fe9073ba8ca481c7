import { type Env, SwarphError, isRecord } from '@swarph/base';
import { accessTo } from '../backends/access.ts';
import { builtInBackends } from '../backends/built-in.ts';
import { Connection } from '../http/connection.ts';
import { numberAt } from '../json.ts';
import { ProviderError } from '../provider-error.ts';
import { type PriceTable, type StoredPrice, savePrices, storedPriceSchema } from './price-table.ts';

const TIMEOUT_MS = 60_000;

async function fetchPrices(env: Env): Promise<Record<string, StoredPrice>> {
  // The list is public, so no key is sent.
  const access = { ...accessTo(builtInBackends().get('openrouter')!, env), key: undefined };
  const connection = new Connection(access);
  const failed = (reason: string) => new SwarphError(`cannot refresh the prices, so none changed: ${reason}`);
  const { json } = await connection
    .exchange({ method: 'GET', url: connection.urlOf('/models') }, { timeoutMs: TIMEOUT_MS })
    .catch((error: unknown) => Promise.reject(error instanceof ProviderError ? failed(error.message) : error));
  const models: unknown[] = isRecord(json) && Array.isArray(json.data) ? json.data : [];
  const entries = models.flatMap((model) => {
    if (!isRecord(model) || typeof model.id !== 'string' || !isRecord(model.pricing)) return [];
    const limit = numberAt(model, 'top_provider', 'max_completion_tokens');
    const tiers = readTiers(model.pricing);
    const price = {
      ...storedPrice(model.pricing),
      ...(tiers.length > 0 && { tiers }),
      ...(limit && { max_output_tokens: Math.floor(limit) }),
    };
    // This leaves out routers, whose price of -1 means that it varies.
    return storedPriceSchema.safeParse(price).success ? [[model.id, price] as const] : [];
  });
  if (entries.length === 0) throw failed(`${connection.endpoint}/models lists no prices.`);
  return Object.fromEntries(entries);
}

/** OpenRouter's figures are strings, in dollars per token. */
function storedPrice(pricing: Record<string, unknown>): StoredPrice {
  const dollars = (key: string) => Number.parseFloat(String(pricing[key]));
  const perMillion = (key: string) => Number((dollars(key) * 1e6).toPrecision(12));
  return {
    in_per_mtok: perMillion('prompt'),
    out_per_mtok: perMillion('completion'),
    // In these fields "0" means no price of its own: reasoning, for one, is then charged as output.
    ...(dollars('input_cache_read') > 0 && { cached_in_per_mtok: perMillion('input_cache_read') }),
    ...(dollars('input_cache_write') > 0 && { cache_write_per_mtok: perMillion('input_cache_write') }),
    ...(dollars('internal_reasoning') > 0 && { thought_per_mtok: perMillion('internal_reasoning') }),
    ...(dollars('request') > 0 && { per_request: dollars('request') }),
  };
}

/** An override lists only the rates that differ. One with no threshold depends on the hour, and is left out. */
function readTiers(pricing: Record<string, unknown>): NonNullable<StoredPrice['tiers']> {
  const overrides: unknown[] = Array.isArray(pricing.overrides) ? pricing.overrides : [];
  return overrides
    .filter(isRecord)
    .flatMap((override) => {
      const threshold = numberAt(override, 'min_prompt_tokens');
      return threshold ? { ...storedPrice({ ...pricing, ...override }), min_tokens_in: threshold } : [];
    })
    .sort((a, b) => a.min_tokens_in - b.min_tokens_in);
}

export async function refreshPrices({ env, home }: { env: Env; home: string }): Promise<PriceTable> {
  return savePrices(home, await fetchPrices(env));
}

import { SwarphError, hashOf, messageOf } from '@swarph/base';
import { type Access, accessTo, checkKey, proxyOf } from './backends/access.ts';
import type { Backends } from './backends/backend.ts';
import { backendNamed } from './backends/load-backends.ts';
import { publicEndpoint } from './backends/secrets.ts';
import type { BatchApi, Model, ModelSpec, Price } from './model.ts';
import { FREE } from './prices/cost.ts';
import { type PriceTable, type StoredPrice, findPrice, readPrices, toPrice } from './prices/price-table.ts';
import { programModel } from './programs/program-model.ts';
import { type ModelSettings, plainRequest } from './request.ts';

/** Models that are ready to call. This sends nothing, and a model loads its SDK only at its first call. */
export async function connect(
  specs: readonly ModelSpec[],
  backends: Backends,
  { home }: { home: string },
): Promise<Model[]> {
  const priceTable = once(() => readPrices(home));
  const models = specs.map(async (spec) => {
    const backend = backendNamed(spec.backend, backends);
    const access = accessTo({ ...backend, ...backend.models?.get(spec.id) }, backends.env());
    const listed = findListing(spec.id, access, priceTable);
    const price = access.backend.price ?? (spec.id.endsWith(':free') ? FREE : listed ? toPrice(listed) : null);
    if (access.backend.program) return programModel(spec, access, access.backend.program, price);
    // Bad settings are refused now, once, and not by every call.
    checkKey(access);
    proxyOf(access);
    if (backend.application) {
      const { applicationModel } = await import('./application/http-application.ts');
      return applicationModel(spec, access, backend.application);
    }
    const maxOutputTokens = access.backend.maxOutputTokens ?? listed?.max_output_tokens;
    return { ...lazyModel(spec, access, price), maxOutputTokens };
  });
  return Promise.all(models);
}

/** Called before a run's first request, so that no other model is paid for by a run that cannot finish. */
export async function refuseUnusableSettings(model: Model, settings: ModelSettings): Promise<void> {
  await model.checkSettings?.(settings).catch((error: unknown) => {
    throw new SwarphError(`no model was called: ${messageOf(error)}`);
  });
}

function findListing(
  id: string,
  { backend, isVendor }: Access,
  table: () => PriceTable | undefined,
): StoredPrice | undefined {
  // Another server may offer a model under the vendor's name for it, at another price. OpenRouter's ids are its own.
  const prefixes = isVendor || backend.api === 'openrouter' ? (backend.pricePrefixes ?? []) : [];
  // Anthropic's claude-haiku-4-5-20251001 is claude-haiku-4.5 there.
  const names = [
    id,
    id.replace(/^(claude-.*?\d)(?:-(\d))?(?:-\d{8})?$/, (_, name, minor) => (minor ? `${name}.${minor}` : name)),
  ];
  return prefixes.flatMap((prefix) => names.map((name) => findPrice(table(), prefix + name))).find(Boolean);
}

/** A gateway may choose the provider or the model by a header, so other headers must not get these cached replies. */
function digestOfHeaders({ backend: { headers = {}, definedIn } }: Access): string {
  const entries = Object.entries(headers).sort(([a], [b]) => a.localeCompare(b));
  return definedIn && entries.length > 0 ? `#${hashOf(JSON.stringify(entries)).slice(0, 8)}` : '';
}

function lazyModel(spec: ModelSpec, access: Access, price: Price | null): Model {
  const chat = once(async () => new (await import('./call/chat.ts')).Chat(access, spec.id, price));
  const live = once(async () => (await import('./call/live-model.ts')).openModel(access, spec.id, await chat()));
  const batch = once(async () => (await import('./batch/batch-api.ts')).batchApi(await live()));
  return {
    spec,
    endpoint: publicEndpoint(access) + digestOfHeaders(access),
    price,
    complete: async (request, options) => (await live()).complete(request, options),
    async checkSettings(settings) {
      // Only these two are ever dropped, so without them the SDK need not load.
      if (settings.temperature === undefined && settings.reasoningEffort === undefined) return;
      await (await chat()).word(plainRequest({ prompt: 'Hello' }, settings));
    },
    ...(access.backend.hasBatchApi && { batch: lazyBatchApi(batch) }),
  };
}

function lazyBatchApi(load: () => Promise<BatchApi>): BatchApi {
  return {
    find: async (tag) => (await load()).find(tag),
    submit: async (tag, requests) => (await load()).submit(tag, requests),
    status: async (batchId) => (await load()).status(batchId),
    async *results(batchId, requests) {
      yield* (await load()).results(batchId, requests);
    },
  };
}

function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}

import { createOpenRouter } from '@openrouter/ai-sdk-provider';
import type { RequestSettings } from '../request.ts';
import { CHAT_PATH, PLACEHOLDERS, type Protocol, chatCompletions, createFetch } from './protocol.ts';
import { isStrictSchema } from './strict-schema.ts';

export function createProtocol(id: string): Protocol {
  return {
    ...chatCompletions,
    prepare: ({ settings }, deliver) => ({
      model: createOpenRouter({ ...PLACEHOLDERS, fetch: createFetch(CHAT_PATH, deliver) }).chat(id, {
        // This provider ignores the call's `reasoning` option.
        reasoning: settings.reasoningEffort && { effort: settings.reasoningEffort },
        provider: withPriceLimit(chooseRouting(settings), settings),
        structuredOutputs: { strict: isStrictSchema(settings.responseSchema) },
      }),
    }),
  };
}

/** Unless its parameters are required, a request may go to an upstream provider that ignores them. */
function chooseRouting({ pinProviders, temperature, reasoningEffort, responseSchema }: RequestSettings) {
  if (pinProviders?.length) return { order: pinProviders, allow_fallbacks: false, require_parameters: true };
  return temperature !== undefined || reasoningEffort || responseSchema ? { require_parameters: true } : undefined;
}

/** OpenRouter takes dollars per million tokens, and refuses the request if no provider is that cheap. */
function withPriceLimit(routing: ReturnType<typeof chooseRouting>, { maxPrice }: RequestSettings) {
  if (!maxPrice) return routing;
  const { inPerMtok: prompt, outPerMtok: completion, perRequest: request } = maxPrice;
  return { ...routing, max_price: { prompt, completion, ...(request > 0 && { request }) } };
}

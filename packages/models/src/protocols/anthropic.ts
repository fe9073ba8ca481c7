import { createAnthropic } from '@ai-sdk/anthropic';
import { at, countAt, numberAt, textAt } from '../json.ts';
import { ProviderError } from '../provider-error.ts';
import { type Deliver, PLACEHOLDERS, type Protocol, createFetch } from './protocol.ts';

/** Anthropic refuses a smaller budget for thinking. */
const LEAST_THINKING_TOKENS = 1024;
const MOST_THINKING_SHARE = 0.8;

/** Anthropic's Messages API. */
export function createProtocol(id: string): Protocol {
  return {
    prepare({ settings }, deliver) {
      const limited: Deliver = (sent) => deliver({ ...sent, body: keepTokenLimit(sent.body, settings.maxTokens) });
      return {
        model: createAnthropic({ ...PLACEHOLDERS, fetch: createFetch('/messages', limited) }).messages(id),
      };
    },
    readEffort(body, wanted) {
      const thinking = at(body, 'thinking', 'type');
      if (thinking === 'disabled') return 'none';
      // Older models take a budget of tokens, which the SDK derives from the effort.
      return thinking === 'enabled' ? wanted : at(body, 'output_config', 'effort');
    },
    readFinishReason: (reply) => (at(reply, 'content') ? (textAt(reply, 'stop_reason') ?? '') : undefined),
    readUsage(reply) {
      const usage = at(reply, 'usage');
      const read = countAt(usage, 'cache_read_input_tokens');
      const written = countAt(usage, 'cache_creation_input_tokens');
      return {
        prompt_tokens: countAt(usage, 'input_tokens') + read + written,
        prompt_tokens_details: { cached_tokens: read, cache_write_tokens: written },
        completion_tokens: at(usage, 'output_tokens'),
        completion_tokens_details: { reasoning_tokens: at(usage, 'output_tokens_details', 'thinking_tokens') },
      };
    },
  };
}

/** Claude on Vertex AI: the Messages API, with the model in the path and the API's version in the body. */
export function createVertexProtocol(id: string): Protocol {
  return {
    ...createProtocol(id),
    address({ headers, body }) {
      const { model, ...fields } = JSON.parse(body) as { model: string };
      return {
        path: `/publishers/anthropic/models/${model}:rawPredict`,
        headers,
        body: JSON.stringify({ anthropic_version: 'vertex-2023-10-16', ...fields }),
      };
    },
  };
}

/** The SDK adds a thinking budget on top of the token limit, which a run's budget has not reserved. */
function keepTokenLimit(text: string, maxTokens: number | undefined): string {
  if (maxTokens === undefined) return text;
  const body = JSON.parse(text) as { max_tokens: number; thinking?: object };
  const asked = numberAt(body, 'thinking', 'budget_tokens');
  if (asked === undefined) return text;
  const limit = Math.min(maxTokens, body.max_tokens);
  if (limit <= LEAST_THINKING_TOKENS) {
    throw new ProviderError(
      'model',
      `this model needs over 1,024 tokens to think, and the limit is ${limit}. Raise --max-tokens or --max-usd.`,
    );
  }
  const budget = Math.max(LEAST_THINKING_TOKENS, Math.min(asked, Math.floor(limit * MOST_THINKING_SHARE)));
  return JSON.stringify({ ...body, max_tokens: limit, thinking: { ...body.thinking, budget_tokens: budget } });
}

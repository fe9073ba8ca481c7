import { createOpenRouter } from '@openrouter/ai-sdk-provider';
import { type ModelFactory, PLACEHOLDERS } from './sdk.ts';

export const createModel: ModelFactory = (id, { reasoningEffort, pinProviders }, fetch) =>
  createOpenRouter({ ...PLACEHOLDERS, fetch }).chat(id, {
    // This provider ignores the `reasoning` option of `ai`.
    reasoning: reasoningEffort && { effort: reasoningEffort },
    provider: pinProviders?.length
      ? { order: pinProviders, allow_fallbacks: false, require_parameters: true }
      : undefined,
  });

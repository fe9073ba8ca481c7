import type { LanguageModel } from 'ai';
import type { Access } from '../backends/access.ts';
import type { ModelSettings } from '../model.ts';

/** An SDK words the request and reads the reply. `fetch` does the rest, so the SDK gets no real address or key. */
export type ModelFactory = (id: string, settings: ModelSettings, fetch: typeof globalThis.fetch) => LanguageModel;

export const PLACEHOLDERS = { baseURL: 'http://unused.invalid', apiKey: 'unused' } as const;

const OPENAI_MODEL = /^(ft:)?(gpt-\d|o\d)/;

export async function loadSdk({ backend, isVendor }: Access, id: string): Promise<ModelFactory> {
  if (backend.sdk === 'openrouter') return (await import('./sdk-openrouter.ts')).createModel;
  // OpenAI's models keep their rules behind a gateway. Any other model at another address gets the plain protocol.
  if (backend.sdk === 'openai' && (isVendor || OPENAI_MODEL.test(id)))
    return (await import('./sdk-openai.ts')).createModel;
  return (await import('./sdk-compatible.ts')).createModel;
}

import type { LanguageModel } from 'ai';
import type { Reply } from '../faults/reply.ts';
import type { ModelSettings } from '../model.ts';

/** Takes a request's JSON body to the model, live or by way of a batch, and gives the reply. */
export type Deliver = (body: string) => Promise<Reply>;

/** The model for one call. An SDK only words the request and reads the reply, so it gets no real address or key. */
export type ModelFactory = (settings: ModelSettings, deliver: Deliver) => LanguageModel;

export const PLACEHOLDERS = { baseURL: 'http://unused.invalid', apiKey: 'unused' } as const;

/** It gives only as much of a `Response` as the SDKs read: a real one, with its web stream, is slow to make. */
export function asFetch(deliver: Deliver): typeof fetch {
  return async (_url, init) => {
    const { bytes } = await deliver(init!.body as string);
    const chunks = [bytes].values();
    const reader = { read: async () => chunks.next(), cancel: async () => {}, releaseLock() {} };
    return { ok: true, status: 200, headers: new Map(), body: { getReader: () => reader } } as unknown as Response;
  };
}

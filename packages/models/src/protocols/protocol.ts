import type { LanguageModelV4, SharedV4ProviderOptions } from '@ai-sdk/provider';
import type { HttpReply } from '../http/reply.ts';
import { at } from '../json.ts';
import type { ChatRequest } from '../request.ts';

/** A request as an SDK has worded it. */
export interface WireRequest {
  /** What follows the base URL. */
  path: string;
  headers?: Record<string, string>;
  body: string;
}

/** Takes a request to the model, live or by way of a batch, and gives the reply. */
export type Deliver = (request: WireRequest) => Promise<HttpReply>;

/** The SDK's model is called directly. `generateText` around it would double the time that a call takes. */
interface SdkModel {
  model: Pick<LanguageModelV4, 'doGenerate'>;
  providerOptions?: SharedV4ProviderOptions;
}

/** One API, for one model. Its SDK only words the request and reads the reply, so it gets no real address or key. */
export interface Protocol {
  prepare(request: ChatRequest, deliver: Deliver): SdkModel;
  /** Turns the finished request into the form of a cloud that has its own. */
  address?(request: WireRequest): WireRequest;
  /** The reasoning effort that a request's body asks for, given the one that was wanted. */
  readEffort(body: unknown, wanted: string | undefined): unknown;
  /** Why the reply ended, in the server's word. Undefined if this is no reply of the API, and empty if it does not say. */
  readFinishReason(reply: unknown): string | undefined;
  /** The reply's usage, under the names of chat completions. */
  readUsage(reply: unknown): unknown;
}

export const PLACEHOLDERS = { baseURL: 'http://unused.invalid', apiKey: 'unused' } as const;

export const CHAT_PATH = '/chat/completions';

/** What the SDKs for chat completions have in common. */
export const chatCompletions: Omit<Protocol, 'prepare'> = {
  readEffort: (body) => at(body, 'reasoning_effort') ?? at(body, 'reasoning', 'effort'),
  readFinishReason(reply) {
    const choice = at(reply, 'choices', 0);
    // OpenRouter passes the upstream server's word on beside its own.
    const reasons = [at(choice, 'finish_reason'), at(choice, 'native_finish_reason')];
    return choice ? reasons.filter((reason) => typeof reason === 'string').join(' ') : undefined;
  },
  readUsage: (reply) => at(reply, 'usage'),
};

/** A `fetch` for an SDK, which hands its request to `deliver`. */
export function createFetch(path: string, deliver: Deliver): typeof fetch {
  return async (_url, init) => {
    const versions = [...new Headers(init!.headers)].filter(([name]) => name.startsWith('anthropic-'));
    const reply = await deliver({ path, headers: Object.fromEntries(versions), body: init!.body as string });
    return new Response(reply.bytes.toString());
  };
}

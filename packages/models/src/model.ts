import type { ChatRequest, Edit, ModelSettings, ReplyPart, ToolCall } from './request.ts';

/** One entry of a model list, written `id[:backend[:label]]`. */
export interface ModelSpec {
  id: string;
  backend: string;
  /** Its name in reports; unique within a run. */
  label: string;
}

export type ProgramEnding = 'finished' | 'step-limit' | 'time-limit' | 'cost-limit' | 'context-limit' | 'repeating';

export interface Usage {
  tokensIn: number;
  tokensThought: number;
  /** Without the thought tokens. */
  tokensOut: number;
  /** The provider reported no usage, so these counts come from the length of the text. */
  estimated: boolean;
}

export interface Completion {
  /** The reply, without its reasoning. */
  text: string;
  toolCalls: ToolCall[];
  reasoning?: string;
  /** The token limit cut the reply off. */
  truncated: boolean;
  usage: Usage;
  /** The provider's own figure, else from the model's price; null when neither is known. */
  costUsd: number | null;
  /** What the user should know of the call. */
  warnings: string[];
  /** The id of the model that answered, if the server or program says. */
  answeredBy?: string;
  /** Present when the request had tools: the reply as it must be sent back. Some providers insist on their reasoning. */
  parts?: ReplyPart[];
  /** The server could not read the model's tool call. */
  hasMalformedCall?: boolean;
  /** Present when the request had a checkout. */
  work?: { ending: ProgramEnding; turns: number; toolCalls: number; edits: Edit[]; commands?: string[] };
  /** Present when the model has a premium rate: the program's own figure, else from that rate; null with neither. */
  premiumRequests?: number | null;
}

/** What one prompt costs on a plan that bills by premium requests. */
export interface PremiumRate {
  /** Premium requests for one prompt. Null when unknown. */
  multiplier: number | null;
  usdPerRequest: number;
  /** Requests that the plan has left before any is charged for. */
  allowance: number;
}

/** Dollars per million tokens. */
export interface Price {
  inPerMtok: number;
  outPerMtok: number;
  cachedInPerMtok?: number;
  /** For input that the provider writes to its cache. */
  cacheWritePerMtok?: number;
  thoughtPerMtok?: number;
  /** Dollars. */
  perRequest?: number;
  /** The prices of a whole request whose prompt has at least so many tokens, lowest threshold first. */
  tiers?: readonly { minTokensIn: number; price: Price }[];
}

export interface CallOptions {
  timeoutMs: number;
  signal?: AbortSignal;
}

/** A model that can be called. It holds its credential in a closure, so the object is safe to print. */
export interface Model {
  spec: ModelSpec;
  /** The base URL, without any credential. */
  endpoint: string;
  /** Null when unknown. */
  price: Price | null;
  /** The most tokens that one reply can have, where the price table or the providers file says. */
  maxOutputTokens?: number;
  /** It is the user's own server or function, which can have no price. */
  isApplication?: boolean;
  /** Its replies are never used again, since swarph cannot see its code change. */
  isUncached?: boolean;
  /** It is sent no system text. */
  ignoresSystem?: boolean;
  /** Makes exactly one attempt. Every failure but an abort through `signal` is a `ProviderError`. */
  complete(request: ChatRequest, options: CallOptions): Promise<Completion>;
  /** Fails with a `ProviderError` if the model cannot be run with exactly these settings. It sends nothing. */
  checkSettings?(settings: ModelSettings): Promise<void>;
  /** Present when the backend may offer OpenAI's Batch API. */
  batch?: BatchApi;
  /** Present when it is an agent program. */
  program?: {
    /** Roughly what it adds to a plain request. */
    ownTokens: number;
    /** How it runs commands in the sandbox: by a tool that it is given, or by `swarph-exec`. Absent if it cannot. */
    runsCommandsBy?: 'tool' | 'shell';
    premium?: PremiumRate;
    /** The user has said that each prompt costs its premium rate, whatever the program then does. */
    hasFixedPrice: boolean;
  };
}

/** Each method makes one attempt, and fails with a `ProviderError`. */
export interface BatchApi {
  /** The id of a batch that was submitted with this tag, so that a restart never pays twice. */
  find(tag: string): Promise<string | undefined>;
  /** Submits requests, keyed by ids of the caller's choice, and gives the batch's id. */
  submit(tag: string, requests: ReadonlyMap<string, ChatRequest>): Promise<string>;
  status(batchId: string): Promise<BatchStatus>;
  /** The outcome of each request that an ended batch got to. */
  results(
    batchId: string,
    requests: ReadonlyMap<string, ChatRequest>,
  ): AsyncIterable<[id: string, outcome: Completion | Error]>;
}

export interface BatchStatus {
  /** Completed, failed, expired or cancelled: nothing more will happen. */
  ended: boolean;
  /** For people: the provider's word for the state, the counts so far, and the reason for a failure. */
  summary: string;
}

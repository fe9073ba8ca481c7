import type { Env } from '@swarph/base';
import type { Price } from '../model.ts';
import type { Program } from '../programs/program.ts';

/** A server that answers requests or, with `program`, an agent program and the server that it talks to. */
export interface Backend {
  name: string;
  baseUrl: string;
  /** The variable that names another address. */
  urlVariable?: string;
  /** What follows the base URL in a request, in place of the API's own path. */
  chatPath?: string;
  /** The first of these that is set holds the key. None means that no key is needed. */
  keyVariables: readonly string[];
  /** The default is `Authorization: Bearer KEY`. */
  keyHeader?: { name: string; scheme: string };
  /** A key from this variable goes as `Authorization: Bearer`, whatever `keyHeader` says. */
  bearerVariable?: string;
  /** A program and its arguments. It prints the key, which may expire. */
  keyCommand?: readonly string[];
  /** Further headers: their values, and the variables that hold the values of secret ones. */
  headers?: Readonly<Record<string, string>>;
  headerVariables?: Readonly<Record<string, string>>;
  /** It is often pointed at a server on this machine, which needs no key. */
  keyOptionalOnLoopback?: boolean;
  /**
   * The default is chat completions with no maker's rules. `chat` adds OpenAI's rules for its models, and `openai` also
   * moves them to Responses where they need it.
   */
  api?: 'chat' | 'responses' | 'anthropic' | 'vertex-anthropic' | 'openai' | 'openrouter';
  hasBatchApi?: boolean;
  /** One of these before a model's id gives the model's name in the price table. */
  pricePrefixes?: readonly string[];
  price?: Price;
  maxOutputTokens?: number;
  /** The maker's id for a model that the server knows by another name. */
  sameAs?: string;
  /** What differs for single models, by id. */
  models?: ReadonlyMap<string, ModelEntry>;
  /** For a server that users run themselves: how to start it. */
  startWith?: string;
  /** The providers file that defines it. */
  definedIn?: string;
  /** Why it cannot be used, although its name is known. */
  refusal?: string;
  program?: ProgramEntry;
  application?: Application;
}

/** How to ask the user's own server. */
export interface Application {
  /** With placeholders in its strings. */
  body: object;
  /** These five are paths into its reply. An empty one is the whole reply. */
  reply: readonly string[];
  toolCalls?: readonly string[];
  tokensIn?: readonly string[];
  tokensOut?: readonly string[];
  costUsd?: readonly string[];
  isCached: boolean;
}

export type ModelEntry = Pick<Backend, 'api' | 'price' | 'maxOutputTokens' | 'sameAs'>;

/** What must be known of a program before its adapter is loaded. */
export type ProgramEntry = {
  command: string;
  /** Roughly what it adds to a plain request. */
  ownTokens: number;
  rates?: PremiumRates;
} & ({ load: () => Promise<{ program: Program }> } | { agent: AgentTable });

/** An agent that the providers file defines. */
export interface AgentTable {
  /** They may hold placeholders, as may the values of `env`. */
  args: readonly string[];
  env: Readonly<Record<string, string>>;
  /** The user's variables that it is given. */
  passEnv: readonly string[];
  /** Files and folders that it may read, besides its own installation. */
  reads: readonly string[];
  /** Where each value is in the JSON file that it may write, as a path with dots. */
  report: Readonly<Record<'cost_usd' | 'turns' | 'reply', string>>;
}

/** How a plan bills by the prompt. */
export interface PremiumRates {
  /** Premium requests for one prompt, by model id. */
  multipliers: Readonly<Record<string, number>>;
  usdPerRequest: number;
  /** Requests that the plan has left before any is charged for. */
  allowance: number;
  /** With `either`, the rates count unless the program reports AI credits. */
  billing: 'credits' | 'premium-requests' | 'either';
}

/** The backends by lower-case name. Keys stay in `env`, behind a function, so that this is safe to print. */
export interface Backends {
  byName: ReadonlyMap<string, Backend>;
  env: () => Env;
}

export const HEADER_VALUE = /^[ -~]*$/;

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

export function parseHttpUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

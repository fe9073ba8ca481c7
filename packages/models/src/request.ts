import { type OptionsOf, numberIn, strings, z } from '@swarph/base';
import { REASONING_EFFORTS } from './current-models.ts';

export interface ChatRequest {
  /** Only the first can be a system message. */
  messages: readonly Message[];
  /** Described to the model, which may call them. Running a call is up to the caller. */
  tools?: readonly ToolSpec[];
  settings: RequestSettings;
  /** For an agent program: a checkout to work in. Without one, it answers with no tools. */
  checkout?: ProgramCheckout;
}

/** The user's settings for the model, and those that the work itself sets. */
export interface RequestSettings extends ModelSettings {
  /** Set by a budget as the request goes out. Only a router, whose providers differ in price, is told. */
  maxPrice?: PriceLimit;
  /** A JSON Schema, sent as the provider's structured output. The reply is still text, and is not checked. */
  responseSchema?: object;
  /** `none` makes the model reply in words. The tools are still described, so that the cached prefix stays the same. */
  toolChoice?: 'auto' | 'none';
  /** The next request will repeat these messages, so the provider is asked to cache them all. */
  cacheMessages?: boolean;
}

/** Whatever can change a reply, besides the model and the text. All of it goes into the cache key. */
export const modelSettingOptions = {
  temperature: numberIn('--temperature', { least: 0, most: 2 }),
  maxTokens: numberIn('--max-tokens', { isWhole: true, least: 1, most: 100_000_000 }),
  reasoningEffort: z.enum(REASONING_EFFORTS),
  /** OpenRouter's upstream providers to use, in this order, with no fallback to others. */
  pinProviders: strings,
};

export type ModelSettings = OptionsOf<typeof modelSettingOptions>;

export interface ProgramCheckout {
  mode: 'read' | 'edit';
  /** Fills the empty folder that the program will work in. Each attempt gets a new one. */
  copyTo(folder: string): Promise<void>;
  /** Runs a command in the sandbox, once the edits to the program's copy are made there. Gives the command's own edits. */
  run(command: string, edits: readonly Edit[]): Promise<CommandOutcome & { edits: Edit[] }>;
  /** For an agent that works in the checkout itself, and not on a copy. */
  lend(confinement: {
    executable: string;
    readable: readonly string[];
    writable: readonly string[];
  }): Promise<LentCheckout>;
  maxTurns: number;
  /** Only some programs can keep to it. */
  maxUsd: number;
  /** In place of a request's timeout. */
  timeoutMs: number;
}

/** One change to a folder. The path is relative to it. */
export type Edit =
  | { kind: 'file'; path: string; base64: string; isExecutable: boolean }
  | { kind: 'link'; path: string; target: string }
  | { kind: 'removal'; path: string };

export interface CommandOutcome {
  output: string;
  exitCode: number;
}

export interface LentCheckout {
  /** The checkout, on the host. */
  folder: string;
  /** The same, as the agent and its commands see it. */
  root: string;
  /** What precedes the agent's command line to confine it. Empty where the user has asked for no sandbox. */
  launcher: string[];
  run: (command: string) => Promise<CommandOutcome>;
  /** What has changed since it was lent. */
  listEdits(): Promise<Edit[]>;
}

/** The highest prices that a request may be charged, in dollars. */
export interface PriceLimit {
  inPerMtok: number;
  outPerMtok: number;
  perRequest: number;
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  parts: readonly Part[];
}

/** A user's message holds text and images, and a tool's holds results. */
export type Part = ReplyPart | ImagePart | ToolResultPart;
/** What an assistant's message holds. */
export type ReplyPart = TextPart | ReasoningPart | ToolCallPart;

interface FromProvider {
  /** What the provider wants back with this part, such as a signature, in its SDK's form. */
  providerOptions?: object;
}

export interface TextPart extends FromProvider {
  type: 'text';
  text: string;
}

export interface ImagePart {
  type: 'image';
  /** Such as `image/png`. */
  mediaType: string;
  /** It may be read from disk each time that it is used. */
  readonly base64: string;
  /** The hash of its bytes, which cache keys use instead of the bytes. */
  digest?: string;
}

export interface ReasoningPart extends FromProvider {
  type: 'reasoning';
  text: string;
  /** The form in which a compatible server gave it, if not as `reasoning_content`. It goes back in the same form. */
  form?: 'reasoning' | 'thinking-chunk' | 'thinking-blocks';
}

export interface ToolCallPart extends ToolCall, FromProvider {
  type: 'tool-call';
}

export interface ToolResultPart {
  type: 'tool-result';
  callId: string;
  name: string;
  text: string;
}

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: object;
}

export interface ToolCall {
  id: string;
  name: string;
  /** The arguments as the model wrote them: unchecked, and a string if they were not JSON. */
  input: unknown;
}

/** A request that is only text. */
export interface PlainText {
  /** Sent verbatim. */
  system?: string;
  /** Earlier turns, sent between `system` and `prompt`. */
  history?: readonly { role: 'user' | 'assistant'; content: string }[];
  prompt: string;
}

export function plainRequest({ system, history = [], prompt }: PlainText, settings: RequestSettings = {}): ChatRequest {
  const messages = [
    ...(system === undefined ? [] : [textMessage('system', system)]),
    ...history.map(({ role, content }) => textMessage(role, content)),
    textMessage('user', prompt),
  ];
  return { messages, settings };
}

export function textMessage(role: Message['role'], text: string): Message {
  return { role, parts: [{ type: 'text', text }] };
}

/** Providers advise that images come before the text that asks about them. */
export function promptMessage(text: string, images: readonly ImagePart[] = []): Message {
  return { role: 'user', parts: [...images, { type: 'text', text }] };
}

export function toolResultMessage({ id, name }: Pick<ToolCall, 'id' | 'name'>, text: string): Message {
  return { role: 'tool', parts: [{ type: 'tool-result', callId: id, name, text }] };
}

/** The text of a message that is one text and nothing more. */
export function soleTextOf({ parts }: Message): string | undefined {
  const [part] = parts;
  return parts.length === 1 && part?.type === 'text' && !part.providerOptions ? part.text : undefined;
}

/** The system text, and the messages after it. */
export function splitSystem(messages: readonly Message[]): { system: string | undefined; turns: readonly Message[] } {
  const system = messages[0]?.role === 'system' ? soleTextOf(messages[0]) : undefined;
  return { system, turns: system === undefined ? messages : messages.slice(1) };
}

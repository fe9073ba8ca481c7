// Claude, and GPT from 5.6 on, read a prompt from their cache only up to a mark in the request. The marks are put in
// the worded body, because the same ones must pass through three APIs and any gateway.
import { estimateTokens } from '../prices/tokens.ts';
import { type ChatRequest, splitSystem } from '../request.ts';
import { isClaude, isGptFrom } from './maker.ts';

interface WireMessage {
  role?: string;
  content?: string | object[] | null;
}

export interface WireBody {
  model?: string;
  /** Anthropic's Messages API. */
  system?: object[];
  messages?: WireMessage[];
  /** The Responses API. */
  input?: WireMessage[];
  prompt_cache_options?: object;
  cache_control?: object;
}

/** Well under the 1,024 tokens from which most models cache, since an estimate can be low by half. */
const LEAST_CACHED_TOKENS = 400;

const CLAUDE_MARK = { cache_control: { type: 'ephemeral' } };
const GPT_MARK = { prompt_cache_breakpoint: { mode: 'explicit' } };

/** How a server that knows neither mark names it in its refusal. */
export const CACHE_FIELDS = /cache_control|prompt_cache_(breakpoint|options)/;

/** The tasks of a pack share only their system text. A dialogue sends all of itself again. */
export function markPromptCache(
  body: WireBody,
  request: ChatRequest,
  { id, isOpenRouter }: { id: string; isOpenRouter: boolean },
): void {
  const { system = '' } = splitSystem(request.messages);
  const { cacheMessages } = request.settings;
  const messages = body.messages ?? body.input ?? [];
  const isSystemLong = estimateTokens(system) >= LEAST_CACHED_TOKENS;

  if (isClaude(id)) {
    if (body.system) Object.assign(body.system.at(-1)!, CLAUDE_MARK);
    // The Responses API has no place for Claude's marks.
    if (!body.messages) return;
    if (!body.system && isSystemLong) markContent(messages[0]!, CLAUDE_MARK, 'text');
    if (!cacheMessages) return;
    // OpenRouter places the mark itself. Any other server may lead to Bedrock, which refuses one on the whole request.
    if (isOpenRouter) Object.assign(body, CLAUDE_MARK);
    else markContent(messages.at(-1)!, CLAUDE_MARK, 'text');
  } else if (isGptFrom(id, 5, 6) && !body.system) {
    if (isSystemLong) markContent(messages[0]!, GPT_MARK, body.input ? 'input_text' : 'text');
    // Otherwise OpenAI marks the last message itself, and charges a quarter more to store a prompt that never returns.
    if (!cacheMessages && estimateTokens(JSON.stringify(body)) >= LEAST_CACHED_TOKENS) {
      body.prompt_cache_options = { mode: 'explicit' };
    }
  }
}

function markContent(message: WireMessage, mark: object, textType: string): void {
  // LiteLLM takes the mark of a tool's result on its message.
  if (message.role === 'tool') return void Object.assign(message, mark);
  if (typeof message.content === 'string') message.content = [{ type: textType, text: message.content }];
  Object.assign(message.content?.at(-1) ?? {}, mark);
}

// Our messages and tools in the types of `ai`, and its replies in ours.
import { type ModelMessage, type ToolSet, jsonSchema, tool } from 'ai';
import { at, listAt, textAt } from '../json.ts';
import type { Completion } from '../model.ts';
import { type Message, type Part, type ReasoningPart, type ReplyPart, type ToolSpec, soleTextOf } from '../request.ts';

/** Servers refuse a message with nothing in it. */
const NOTHING_SAID = '(no reply)';

/** The tools have no `execute`, so `ai` stops after one reply, and each request goes through our run loop. */
export function toSdkTools(tools: readonly ToolSpec[]): ToolSet {
  const described = tools.map(({ name, description, parameters }) => [
    name,
    tool({ description, inputSchema: jsonSchema(parameters) }),
  ]);
  return Object.fromEntries(described) as ToolSet;
}

export function toSdkMessages(turns: readonly Message[], hasStrictTurnOrder: boolean): ModelMessage[] {
  return turns.flatMap((turn, index): ModelMessage[] => {
    const isOutOfOrder =
      hasStrictTurnOrder && turn.role === 'user' && index > 0 && turns[index - 1]!.role !== 'assistant';
    const message = toSdkMessage(turn);
    return isOutOfOrder ? [{ role: 'assistant', content: NOTHING_SAID }, message] : [message];
  });
}

/** `ai` checks that each part suits its message's role. */
function toSdkMessage(message: Message): ModelMessage {
  const { role, parts } = message;
  const thoughts = parts.filter((part): part is ReasoningPart => part.type === 'reasoning' && part.form !== undefined);
  const rest = parts.filter((part) => part.type !== 'reasoning' || part.form === undefined);
  return {
    role,
    content: soleTextOf(message) ?? rest.map(toSdkPart),
    ...(thoughts.length > 0 && { providerOptions: { openaiCompatible: reasoningFields(thoughts, rest) } }),
  } as ModelMessage;
}

function toSdkPart(part: Part): object {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return { type: part.type, text: part.text, providerOptions: part.providerOptions };
    case 'image':
      // As bytes, because `ai` would download a string that is a URL.
      return { type: 'file', mediaType: part.mediaType, data: Buffer.from(part.base64, 'base64') };
    case 'tool-call': {
      const { type, id, name, input, providerOptions } = part;
      return { type, toolCallId: id, toolName: name, input, providerOptions };
    }
    case 'tool-result': {
      const { type, callId, name, text } = part;
      return { type, toolCallId: callId, toolName: name, output: { type: 'text', value: text } };
    }
  }
}

/** The SDK knows only `reasoning_content`, which Mistral refuses and Ollama ignores. */
function reasoningFields(thoughts: readonly ReasoningPart[], rest: readonly Part[]): object {
  if (thoughts[0]?.form === 'thinking-blocks') {
    return { thinking_blocks: at(thoughts[0].providerOptions, 'anthropic', 'thinkingBlocks') };
  }
  const reasoning = thoughts.map(({ text }) => text).join('');
  if (thoughts[0]?.form === 'reasoning') return { reasoning };
  const said = rest.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] };
  return { content: said ? [thinking, { type: 'text', text: said }] : [thinking] };
}

/** Undefined when the SDK sends this reply's reasoning back rightly by itself. */
function readReasoningForm(reply: unknown): ReasoningPart['form'] {
  const message = at(reply, 'choices', 0, 'message');
  if (listAt(message, 'content').some((chunk) => at(chunk, 'type') === 'thinking')) return 'thinking-chunk';
  return at(message, 'reasoning') && !at(message, 'reasoning_content') ? 'reasoning' : undefined;
}

/** LiteLLM gives Claude's signed thinking as `thinking_blocks`, and Claude wants it back with its tool calls. */
function readThinkingBlocks(reply: unknown): ReasoningPart | undefined {
  const thinkingBlocks = listAt(reply, 'choices', 0, 'message', 'thinking_blocks');
  if (thinkingBlocks.length === 0) return undefined;
  return { type: 'reasoning', text: '', form: 'thinking-blocks', providerOptions: { anthropic: { thinkingBlocks } } };
}

/** A reply of the Responses API may say what the model is about to do, in messages apart from its answer. */
export function separateCommentary(content: readonly object[]): { answer: string; commentary: string } {
  const texts = content.filter((part) => at(part, 'type') === 'text');
  const asides = texts.filter((part) => at(part, 'providerMetadata', 'openai', 'phase') === 'commentary');
  const textsOf = (parts: readonly object[]): string[] => parts.map((part) => textAt(part, 'text') ?? '');
  const answer = textsOf(texts.filter((part) => !asides.includes(part))).join('');
  const commentary = textsOf(asides).join('\n\n');
  // With no other words, as before a tool call, the commentary is all that the model said.
  return answer.trim() ? { answer, commentary } : { answer: commentary || answer, commentary: '' };
}

export interface SdkResult {
  text: string;
  toolCalls: readonly { toolCallId: string; toolName: string; input: unknown }[];
  responseMessages: readonly ModelMessage[];
}

/** The reply's parts keep their order, which signed reasoning needs. `text` is the reply without any think tags. */
export function readReplyParts(result: SdkResult, text: string, compatibleReply: unknown): ReplyPart[] {
  const form = readReasoningForm(compatibleReply);
  const blocks = readThinkingBlocks(compatibleReply);
  const sdkParts = result.responseMessages.flatMap(({ role, content }) =>
    role === 'assistant' && Array.isArray(content) ? content : [],
  );
  const firstText = sdkParts.find(({ type }) => type === 'text');
  const parts = sdkParts.flatMap((part): ReplyPart[] => {
    if (part.type === 'reasoning') return blocks ? [] : [{ ...part, ...(form && { form }) }];
    if (part.type === 'tool-call') {
      const { type, toolCallId, toolName, input, providerOptions } = part;
      return [{ type, id: toolCallId, name: toolName, input, providerOptions }];
    }
    if (part.type !== 'text') return [];
    const said = text === result.text ? part.text : part === firstText && text;
    return said && said.trim() ? [{ ...part, text: said }] : [];
  });
  if (blocks) parts.unshift(blocks);
  const isSilent = !text.trim() && result.toolCalls.length === 0;
  return isSilent ? [...parts, { type: 'text', text: NOTHING_SAID }] : parts;
}

export const MALFORMED_CALL: Pick<Completion, 'text' | 'toolCalls' | 'parts' | 'hasMalformedCall'> = {
  text: '',
  toolCalls: [],
  parts: [{ type: 'text', text: NOTHING_SAID }],
  hasMalformedCall: true,
};

// Our requests in the types of the AI SDK's providers, and their replies in ours.
import type {
  LanguageModelV4CallOptions,
  LanguageModelV4Content,
  LanguageModelV4Message,
  LanguageModelV4ToolCall,
} from '@ai-sdk/provider';
import { isRecord } from '@swarph/base';
import { at, listAt, parseJson } from '../json.ts';
import type { Completion } from '../model.ts';
import {
  type ChatRequest,
  type Message,
  type Part,
  type ReasoningPart,
  type ReplyPart,
  type ToolCall,
  splitSystem,
  textMessage,
} from '../request.ts';

/** Servers refuse a message with nothing in it. */
const NOTHING_SAID = '(no reply)';

export function toSdkCall(request: ChatRequest, hasStrictTurnOrder: boolean): LanguageModelV4CallOptions {
  const { tools = [], settings } = request;
  const { system, turns } = splitSystem(request.messages);
  const ordered = hasStrictTurnOrder ? withAssistantBeforeEachUser(turns) : turns;
  return {
    prompt: [...(system ? [{ role: 'system' as const, content: system }] : []), ...ordered.map(toSdkMessage)],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        name,
        description,
        inputSchema: parameters,
      })),
      toolChoice: { type: settings.toolChoice ?? 'auto' },
    }),
    responseFormat: settings.responseSchema && { type: 'json', schema: settings.responseSchema },
    temperature: settings.temperature,
    maxOutputTokens: settings.maxTokens,
    reasoning: settings.reasoningEffort,
  };
}

function withAssistantBeforeEachUser(turns: readonly Message[]): Message[] {
  return turns.flatMap((turn, index) => {
    const isOutOfOrder = turn.role === 'user' && index > 0 && turns[index - 1]!.role !== 'assistant';
    return isOutOfOrder ? [textMessage('assistant', NOTHING_SAID), turn] : [turn];
  });
}

function toSdkMessage({ role, parts }: Message): LanguageModelV4Message {
  const thoughts = parts.filter((part): part is ReasoningPart => part.type === 'reasoning' && part.form !== undefined);
  const rest = parts.filter((part) => part.type !== 'reasoning' || part.form === undefined);
  // Anthropic refuses an empty text beside other parts.
  const sent =
    rest.length > 1 ? rest.filter((part) => part.type !== 'text' || part.text || part.providerOptions) : rest;
  return {
    role,
    content: sent.map(toSdkPart),
    ...(thoughts.length > 0 && { providerOptions: { openaiCompatible: reasoningFields(thoughts, rest) } }),
  } as LanguageModelV4Message;
}

function toSdkPart(part: Part): object {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return { type: part.type, text: part.text, providerOptions: part.providerOptions };
    case 'image':
      return { type: 'file', mediaType: part.mediaType, data: { type: 'data', data: part.base64 } };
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

export interface SdkReply {
  content: readonly LanguageModelV4Content[];
  /** Without the commentary. */
  text: string;
  reasoning: string;
  toolCalls: ToolCall[];
}

/** A reply of the Responses API may say what the model is about to do, in messages apart from its answer. */
export function readSdkReply(content: readonly LanguageModelV4Content[]): SdkReply {
  const texts = content.filter((part) => part.type === 'text');
  const asides = texts.filter((part) => part.providerMetadata?.openai?.phase === 'commentary');
  const textsOf = (parts: readonly { text: string }[]): string[] => parts.map(({ text }) => text);
  const answer = textsOf(texts.filter((part) => !asides.includes(part))).join('');
  const commentary = textsOf(asides).join('\n\n');
  const thoughts = textsOf(content.filter((part) => part.type === 'reasoning')).join('');
  const toolCalls = content.filter((part) => part.type === 'tool-call').map(readToolCall);
  // With no other words, as before a tool call, the commentary is all that the model said.
  if (!answer.trim()) return { content, text: commentary || answer, reasoning: thoughts, toolCalls };
  return { content, text: answer, reasoning: [thoughts, commentary].filter(Boolean).join('\n\n'), toolCalls };
}

function readToolCall({ toolCallId, toolName, input }: LanguageModelV4ToolCall): ToolCall {
  const parsed = input.trim() === '' ? {} : parseJson(input);
  return { id: toolCallId, name: toolName, input: parsed === undefined ? input : parsed };
}

/** The reply's parts keep their order, which signed reasoning needs. `text` is the reply without any think tags. */
export function readReplyParts(reply: SdkReply, text: string, compatibleReply: unknown): ReplyPart[] {
  const form = readReasoningForm(compatibleReply);
  const blocks = readThinkingBlocks(compatibleReply);
  const firstText = reply.content.find((part) => part.type === 'text' && part.text);
  const parts = reply.content.flatMap((part): ReplyPart[] => {
    const providerOptions = part.providerMetadata;
    if (part.type === 'reasoning') {
      return blocks ? [] : [{ type: 'reasoning', text: part.text, providerOptions, ...(form && { form }) }];
    }
    if (part.type === 'tool-call') {
      const call = readToolCall(part);
      // Servers refuse a conversation in which a call's arguments are not an object.
      return [{ type: 'tool-call', ...call, input: isRecord(call.input) ? call.input : {}, providerOptions }];
    }
    if (part.type !== 'text') return [];
    const said = text === reply.text ? part.text : part === firstText && text;
    return said && said.trim() ? [{ type: 'text', text: said, providerOptions }] : [];
  });
  if (blocks) parts.unshift(blocks);
  const isSilent = !text.trim() && reply.toolCalls.length === 0;
  return isSilent ? [...parts, { type: 'text', text: NOTHING_SAID }] : parts;
}

export const MALFORMED_CALL: Pick<Completion, 'text' | 'toolCalls' | 'parts' | 'hasMalformedCall'> = {
  text: '',
  toolCalls: [],
  parts: [{ type: 'text', text: NOTHING_SAID }],
  hasMalformedCall: true,
};

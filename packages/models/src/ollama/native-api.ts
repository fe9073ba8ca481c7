import { isRecord } from '@swarph/base';
import type { HttpReply } from '../http/reply.ts';
import { at, countAt, listAt, parseJson, textAt } from '../json.ts';

/** As in Ollama's openai/openai.go. */
const THINK_BY_EFFORT: Record<string, string | false> = { none: false, minimal: 'low', xhigh: 'max' };

/** A chat-completions request in the words of Ollama's `/api/chat`, which can be told never to cut the prompt. */
export function toNativeRequest(request: unknown, contextTokens: number | undefined): string {
  const messages = listAt(request, 'messages').flatMap((message) => {
    const parts = at(message, 'content');
    if (!Array.isArray(parts)) return toNativeMessage(message, request);
    // Ollama's chat completions makes a message of each part, and a model must see the same by either way.
    return parts.map((part): object => ({ role: at(message, 'role'), ...toNativeContent(part) }));
  });
  const effort = textAt(request, 'reasoning_effort');
  return JSON.stringify({
    model: at(request, 'model'),
    messages,
    tools: at(request, 'tools'),
    format: at(request, 'response_format', 'json_schema', 'schema'),
    think: effort && (THINK_BY_EFFORT[effort] ?? effort),
    stream: false,
    truncate: false,
    shift: false,
    // Ollama's chat completions sets these two defaults, and a model must be sampled alike by either way.
    options: {
      temperature: at(request, 'temperature') ?? 1,
      top_p: 1,
      num_predict: at(request, 'max_tokens'),
      num_ctx: contextTokens,
    },
  });
}

function toNativeMessage(message: unknown, request: unknown): object {
  return {
    role: at(message, 'role'),
    content: at(message, 'content') ?? '',
    thinking: at(message, 'reasoning'),
    tool_call_id: at(message, 'tool_call_id'),
    tool_name: findToolName(request, at(message, 'tool_call_id')),
    tool_calls: listAt(message, 'tool_calls').map((call) => {
      const input = parseJson(textAt(call, 'function', 'arguments') ?? '');
      return {
        id: at(call, 'id'),
        function: { name: at(call, 'function', 'name'), arguments: isRecord(input) ? input : {} },
      };
    }),
  };
}

function toNativeContent(part: unknown): object {
  const dataUrl = textAt(part, 'image_url', 'url');
  return dataUrl ? { content: '', images: [dataUrl.slice(dataUrl.indexOf(',') + 1)] } : { content: at(part, 'text') };
}

function findToolName(request: unknown, callId: unknown): unknown {
  if (callId === undefined) return undefined;
  const calls = listAt(request, 'messages').flatMap((message) => listAt(message, 'tool_calls'));
  return at(
    calls.findLast((call) => at(call, 'id') === callId),
    'function',
    'name',
  );
}

/** A reply of `/api/chat` as a chat completion. An error stays as it is. */
export function fromNativeReply(reply: HttpReply): HttpReply {
  const message = at(reply.json, 'message');
  if (!isRecord(message)) return reply;
  const calls = listAt(message, 'tool_calls').map((call) => ({
    id: at(call, 'id') ?? crypto.randomUUID(),
    type: 'function',
    function: {
      name: at(call, 'function', 'name'),
      arguments: JSON.stringify(at(call, 'function', 'arguments') ?? {}),
    },
  }));
  const json = {
    model: at(reply.json, 'model'),
    choices: [
      {
        finish_reason: at(reply.json, 'done_reason'),
        message: { role: 'assistant', content: message.content, reasoning: message.thinking, tool_calls: calls },
      },
    ],
    usage: {
      prompt_tokens: countAt(reply.json, 'prompt_eval_count'),
      completion_tokens: countAt(reply.json, 'eval_count'),
    },
  };
  return { ...reply, json, bytes: Buffer.from(JSON.stringify(json)) };
}

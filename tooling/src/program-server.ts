import { once } from 'node:events';
import { type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** What the model does next. A tool's input is a string only for Codex's free-form tools. */
export type Move =
  | { text: string; tool?: undefined }
  | { tool: string; namespace?: string; input: object | string; text?: undefined }
  | { status: number; body: object; headers?: Record<string, string> }
  | 'hang';

type Speech = Exclude<Move, 'hang' | { status: number }>;

/** In every dialect a reply takes 120 tokens in, 20 of them cached, and gives 14 out, 4 of them thought. */
const DIALECTS: [path: RegExp, events: (move: Speech, id: string, model: string) => (object | string)[]][] = [
  [/\/v1\/messages(\?|$)/, anthropicMessages],
  [/\/responses$/, openAiResponses],
  [/:streamGenerateContent/, geminiContent],
  [/\/chat\/completions$/, chatCompletions],
];

function anthropicMessages(move: Speech, id: string, model: string) {
  const usage = { input_tokens: 100, cache_read_input_tokens: 20, output_tokens: 1 };
  const block = move.tool ? { type: 'tool_use', id, name: move.tool, input: {} } : { type: 'text', text: '' };
  const delta = move.tool
    ? { type: 'input_json_delta', partial_json: JSON.stringify(move.input) }
    : { type: 'text_delta', text: move.text };
  return [
    { type: 'message_start', message: { id, type: 'message', role: 'assistant', model, content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    {
      type: 'message_delta',
      delta: { stop_reason: move.tool ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 14, output_tokens_details: { thinking_tokens: 4 } },
    },
    { type: 'message_stop' },
  ];
}

function responsesItem(move: Speech, id: string) {
  if (move.tool === undefined) {
    return { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: move.text }] };
  }
  const call = { call_id: id, name: move.tool, namespace: move.namespace };
  if (typeof move.input === 'string') return { type: 'custom_tool_call', ...call, input: move.input };
  return { type: 'function_call', ...call, arguments: JSON.stringify(move.input) };
}

function openAiResponses(move: Speech, id: string) {
  const usage = {
    input_tokens: 120,
    input_tokens_details: { cached_tokens: 20 },
    output_tokens: 14,
    output_tokens_details: { reasoning_tokens: 4 },
    total_tokens: 134,
  };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item: responsesItem(move, id) },
    { type: 'response.completed', response: { id, usage } },
  ];
}

function geminiContent(move: Speech) {
  const part = move.tool ? { functionCall: { name: move.tool, args: move.input } } : { text: move.text };
  const usageMetadata = {
    promptTokenCount: 120,
    cachedContentTokenCount: 20,
    candidatesTokenCount: 10,
    thoughtsTokenCount: 4,
    totalTokenCount: 134,
  };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata }];
}

function chatCompletions(move: Speech, id: string, model: string) {
  const chunk = { id, object: 'chat.completion.chunk', created: 1, model };
  const call = move.tool && { name: move.tool, arguments: JSON.stringify(move.input) };
  const delta = call ? { tool_calls: [{ index: 0, id, type: 'function', function: call }] } : { content: move.text };
  const usage = {
    prompt_tokens: 120,
    prompt_tokens_details: { cached_tokens: 20 },
    completion_tokens: 14,
    completion_tokens_details: { reasoning_tokens: 4 },
    total_tokens: 134,
  };
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }], usage },
    '[DONE]',
  ];
}

function stream(response: ServerResponse, events: (object | string)[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (typeof event === 'object' && 'type' in event) response.write(`event: ${event.type as string}\n`);
    response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/** A scripted model on loopback, for any of the agent programs. It is closed when the test ends. */
export async function programServer(script: (turn: number) => Move) {
  const bodies: string[] = [];
  const server = createServer((request, response) => {
    const events = DIALECTS.find(([path]) => path.test(request.url!))?.[1];
    if (!events) return void response.writeHead(404).end('{}');
    text(request)
      .then((body) => {
        const move = script(bodies.push(body) - 1);
        if (move === 'hang') return;
        if (!('status' in move)) return stream(response, events(move, `id${bodies.length}`, JSON.parse(body).model));
        response.writeHead(move.status, { 'content-type': 'application/json', ...move.headers });
        response.end(JSON.stringify(move.body));
      })
      .catch(() => response.destroy());
  });
  // Codex tries a WebSocket first, and only this status makes it give that up at once.
  server.on('upgrade', (_, socket) => socket.end('HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, bodies };
}

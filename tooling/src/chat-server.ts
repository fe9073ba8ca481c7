import { once } from 'node:events';
import { type IncomingHttpHeaders, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const TEST_KEY = 'sk-test-do-not-print';

export interface ChatCall {
  model: string;
  /** The text of the last message. */
  prompt: string;
  body: Record<string, unknown> & { messages: { role: string; content: unknown }[] };
  headers: IncomingHttpHeaders;
  at: number;
}

export type ScriptedReply =
  | { content?: string | null; tool?: string; input?: unknown; finish?: string; usage?: object | null }
  | { status: number; body: unknown; headers?: Record<string, string> }
  | 'hang up';

export type Script = (call: ChatCall, calls: ChatCall[]) => ScriptedReply | Promise<ScriptedReply>;

function send(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** A scripted chat-completions server on loopback, closed when the test ends. */
export async function chatServer(script: Script) {
  const calls: ChatCall[] = [];
  const server = createServer((request, response) => {
    if (!request.url?.endsWith('/chat/completions')) return send(response, 404, { error: { message: 'not found' } });
    json(request)
      .then((body) => reply(body as ChatCall['body'], request.headers, response))
      .catch(() => response.destroy());
  });

  async function reply(body: ChatCall['body'], headers: IncomingHttpHeaders, response: ServerResponse) {
    const last = body.messages.at(-1)?.content as string | { text: string }[];
    const prompt = Array.isArray(last) ? last.map((part) => part.text).join('') : last;
    const call = { model: body.model as string, prompt, body, headers, at: performance.now() };
    calls.push(call);
    const scripted = await script(call, calls);
    if (scripted === 'hang up') return void response.destroy();
    if ('status' in scripted) return send(response, scripted.status, scripted.body, scripted.headers);
    const {
      content = null,
      tool,
      input,
      finish = tool ? 'tool_calls' : 'stop',
      usage = { prompt_tokens: 40, completion_tokens: 10, total_tokens: 50 },
    } = scripted;
    // A string goes as it is, so that a test can send broken JSON.
    const called = { name: tool, arguments: typeof input === 'string' ? input : JSON.stringify(input) };
    const toolCalls = tool && [{ id: `call_${calls.length}`, type: 'function', function: called }];
    const choices = [
      { index: 0, finish_reason: finish, message: { role: 'assistant', content, tool_calls: toolCalls } },
    ];
    send(response, 200, { id: 'c', created: 1, model: call.model, choices, usage: usage ?? undefined });
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const env = {
    OPENAI_BASE_URL: url,
    OPENAI_API_KEY: TEST_KEY,
    OPENROUTER_BASE_URL: url,
    OPENROUTER_API_KEY: TEST_KEY,
  };
  return { url, calls, env };
}

export const answer = (value: unknown): ScriptedReply => ({ content: JSON.stringify({ answer: value }) });

export const failure = (status: number, error: object, headers?: Record<string, string>): ScriptedReply => ({
  status,
  body: { error },
  headers,
});

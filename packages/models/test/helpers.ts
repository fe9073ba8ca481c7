import { text } from 'node:stream/consumers';
import type { Env } from '@swarph/base';
import { type ScriptedReply, TEST_KEY, chatServer, folder } from '@swarph/tooling';
import { expect } from 'vitest';
import {
  type ChatRequest,
  type Message,
  type Model,
  type PlainText,
  ProviderError,
  connect,
  loadBackends,
  parseModelList,
  plainRequest,
  toolResultMessage,
} from '../src/index.ts';
import { httpServer } from '../../../tooling/src/http-server.ts';

export { httpServer };

/** One model for each SDK. */
export const EACH_SDK = ['m', 'gpt-5.5', 'vendor/m'];

export async function modelOf(spec: string, env: Env, home = folder()): Promise<Model> {
  const backends = await loadBackends({ env });
  return (await connect(parseModelList(spec, backends), backends, { home }))[0]!;
}

/** Plain text, and any fields of a request. `turns` follow the prompt. */
type Asked = Partial<PlainText & ChatRequest & { turns: Message[] }>;

export function requestOf({ system, history, prompt = 'What is 2 plus 2?', turns = [], ...fields }: Asked = {}) {
  const { messages, settings } = plainRequest({ system, history, prompt });
  return { messages: [...messages, ...turns], settings, ...fields };
}

export function ask(model: Model, request: Asked = {}, timeoutMs = 5000) {
  return model.complete(requestOf(request), { timeoutMs });
}

/** Every hosted backend, pointed at `url`. */
export function envFor(url: string): Env {
  const names = ['OPENAI', 'OPENROUTER', 'GEMINI', 'MISTRAL', 'ANTHROPIC'];
  return Object.fromEntries(
    names.flatMap((name) => [
      [`${name}_BASE_URL`, url],
      [`${name}_API_KEY`, TEST_KEY],
    ]),
  );
}

/** A model whose server always gives this reply. */
export async function replying(reply: ScriptedReply, spec = 'm') {
  const { url, calls } = await chatServer(() => reply);
  return { model: await modelOf(spec, envFor(url)), calls, url };
}

export async function faultOf(attempt: Promise<unknown>): Promise<ProviderError> {
  const outcome = await attempt.catch((error: unknown) => error);
  expect(outcome).toBeInstanceOf(ProviderError);
  return outcome as ProviderError;
}

export const completion = (message: object, usage?: object) => ({
  status: 200,
  body: { choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', ...message } }], usage },
});

/** A server for any API. `answer` gives a JSON body, or a status and a body. */
export async function jsonServer(answer: (body, path: string) => unknown) {
  const seen = [];
  const { url } = await httpServer((request, response) => {
    void text(request).then((sent) => {
      const body = sent ? JSON.parse(sent) : undefined;
      seen.push({ path: request.url!, headers: request.headers, body });
      const given = answer(body, request.url!);
      const [status, json] = Array.isArray(given) ? given : [200, given];
      response.writeHead(status).end(JSON.stringify(json));
    });
  });
  return { url: `${url}/v1`, seen };
}

export const TOOLS = [{ name: 'ls', description: 'Lists files.', parameters: { type: 'object', properties: {} } }];

/** Asks with tools, gives each call a result, and asks again with any further turns. */
export async function askTwice(model: Model, request: Asked = {}, more: Message[] = []) {
  const asked = { ...request, tools: TOOLS, settings: { ...request.settings, cacheMessages: true } };
  const first = await ask(model, asked);
  // A resumed run has only what its journal kept.
  const { parts, toolCalls } = JSON.parse(JSON.stringify(first));
  const turns = [{ role: 'assistant', parts }, ...toolCalls.map((call) => toolResultMessage(call, 'a.txt')), ...more];
  await ask(model, { ...asked, turns });
  return first;
}

export const responsesMessage = (text: string) => ({
  type: 'message',
  id: 'msg_1',
  role: 'assistant',
  content: [{ type: 'output_text', text, annotations: [] }],
});

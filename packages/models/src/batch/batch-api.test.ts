import { type Script, batchServer, chatServer, failure } from '@swarph/tooling';
import { expect, test } from 'vitest';
import {
  TOOLS,
  ask,
  completion,
  envFor,
  faultOf,
  httpServer,
  modelOf,
  requestOf,
  responsesMessage,
} from '../../test/helpers.ts';
import { accessTo } from '../backends/access.ts';
import { builtInBackends } from '../backends/built-in.ts';
import { Chat } from '../call/chat.ts';
import { openModel } from '../call/live-model.ts';
import type { BatchApi, Completion } from '../model.ts';
import type { ChatRequest } from '../request.ts';
import { batchApi } from './batch-api.ts';

const requestsOf = (...prompts: string[]) =>
  new Map<string, ChatRequest>(prompts.map((prompt) => [prompt, requestOf({ prompt })]));

async function start(script: Script = () => ({ content: '4' }), spec = 'm') {
  const server = await batchServer(script);
  return { server, batch: (await modelOf(spec, server.env)).batch! };
}

async function outcomesOf(batch: BatchApi, id: string, requests: Map<string, ChatRequest>) {
  const outcomes: Record<string, Completion | Error> = {};
  for await (const [key, outcome] of batch.results(id, requests)) outcomes[key] = outcome;
  return outcomes;
}

test('each outcome is read as a live reply would be', async () => {
  const replies = {
    good: { content: '<think>hm</think>vier ü' },
    cut: { content: null, finish: 'length' },
    half: { content: 'so', finish: 'error' },
    long: failure(400, { code: 'context_length_exceeded', message: 'too long' }),
    spent: failure(429, { code: 'insufficient_quota' }),
  };
  const { server, batch } = await start(({ prompt }) => replies[prompt as keyof typeof replies]);
  const requests = requestsOf(...Object.keys(replies));
  const id = await batch.submit('tag', requests);
  expect(await batch.status(id)).toEqual({ ended: false, summary: 'in_progress: 0 of 5 done, 0 failed' });
  await server.end();
  expect((await batch.status(id)).ended).toBe(true);
  expect(await outcomesOf(batch, id, requests)).toMatchObject({
    good: { text: 'vier ü', reasoning: 'hm', usage: { tokensIn: 40 }, costUsd: null },
    cut: { truncated: true },
    half: { kind: 'transient' },
    long: { kind: 'too-long' },
    spent: { kind: 'backend' },
  });
});

test('a batch holds the very body of a live call', async () => {
  const request = requestOf({ system: 'Be "brief".\n', prompt: '2+2?', settings: { temperature: 0.5, maxTokens: 9 } });
  const live = await chatServer(() => ({ content: '4' }));
  await ask(await modelOf('gpt-4.1', live.env), request);
  const { server, batch } = await start(undefined, 'gpt-4.1');
  await batch.submit('tag', new Map([['a', request]]));
  const line = { custom_id: 'a', method: 'POST', url: '/v1/chat/completions', body: live.calls[0]!.body };
  expect(server.submissions[0]!.requests).toEqual([line]);
  expect(server.requests).toEqual(['POST /v1/files', 'POST /v1/batches']);
});

test('a batch carries images, tools and schemas, and gives tool calls back', async () => {
  const messages = [{ role: 'user', parts: [{ type: 'image', mediaType: 'image/png', base64: 'AAAA' }] }];
  const request = requestOf({ messages, tools: TOOLS, settings: { responseSchema: { type: 'object' } } });
  const calls = [{ id: 'c', type: 'function', function: { name: 'ls', arguments: '{}' } }];
  const { server, batch } = await start(() => completion({ content: null, tool_calls: calls }), 'gpt-4.1');
  const requests = new Map([['a', request]]);
  const id = await batch.submit('tag', requests);
  await server.end();
  expect(server.submissions[0]!.requests[0].body).toMatchObject({
    messages: [{ content: [{ type: 'image_url' }] }],
    tools: [{ function: { name: 'ls' } }],
    response_format: { type: 'json_schema' },
  });
  expect(await outcomesOf(batch, id, requests)).toMatchObject({ a: { toolCalls: [{ name: 'ls', input: {} }] } });
});

test('a batch costs half', async () => {
  const server = await batchServer(() => ({ content: '4' }));
  const access = accessTo(builtInBackends().get('openai')!, server.env);
  const batch = batchApi(openModel(access, 'm', new Chat(access, 'm', { inPerMtok: 1e6, outPerMtok: 1e6 })));
  const id = await batch.submit('tag', requestsOf('a'));
  await server.end();
  expect(await outcomesOf(batch, id, requestsOf('a'))).toMatchObject({ a: { costUsd: 25 } });
});

test('a tag is found on any page of the list', async () => {
  const { batch } = await start();
  const first = await batch.submit('first', requestsOf('a'));
  for (const tag of ['b', 'c', 'd', 'e']) await batch.submit(tag, requestsOf('a'));
  expect([await batch.find('first'), await batch.find('none')]).toEqual([first, undefined]);
});

test('an expired batch gives what ran, and a transient error for the rest', async () => {
  const { server, batch } = await start();
  const requests = requestsOf('a', 'b');
  const id = await batch.submit('tag', requests);
  await server.end({ status: 'expired', ran: 1 });
  expect(await outcomesOf(batch, id, requests)).toMatchObject({ a: { text: '4' }, b: { kind: 'transient' } });
});

test('a failed batch says why, and has no results', async () => {
  const { server, batch } = await start();
  const id = await batch.submit('tag', requestsOf('a'));
  await server.end({ status: 'failed' });
  expect(await batch.status(id)).toEqual({ ended: true, summary: expect.stringContaining('The input was refused') });
  expect(await outcomesOf(batch, id, requestsOf('a'))).toEqual({});
});

test('a bad key stops the backend', async () => {
  const { env } = await batchServer(() => ({ content: '4' }));
  const { batch } = await modelOf('m', { ...env, OPENAI_API_KEY: 'sk-wrong' });
  expect((await faultOf(batch!.submit('tag', requestsOf('a')))).kind).toBe('backend');
});

test('a download that breaks off is transient', async () => {
  const { url } = await httpServer((request, response) => {
    if (request.url!.endsWith('/content')) response.write('{"custom_id": "a", ', () => response.destroy());
    else response.end(JSON.stringify({ id: 'b', status: 'completed', output_file_id: 'f' }));
  });
  const { batch } = await modelOf('m', envFor(url));
  expect((await faultOf(outcomesOf(batch!, 'b', requestsOf('a')))).kind).toBe('transient');
});

test('only the openai backend has one', async () => {
  expect((await modelOf('vendor/m', {})).batch).toBeUndefined();
});

test('a model that has only the Responses API is batched there', async () => {
  const body = { status: 'completed', output: [responsesMessage('4')], usage: { input_tokens: 9, output_tokens: 1 } };
  const { server, batch } = await start(() => ({ status: 200, body }), 'gpt-5.4-pro');
  const id = await batch.submit('tag', requestsOf('a'));
  expect(server.submissions).toMatchObject([
    { endpoint: '/v1/responses', requests: [{ url: '/v1/responses', body: { store: false } }] },
  ]);
  await server.end();
  expect(await outcomesOf(batch, id, requestsOf('a'))).toMatchObject({ a: { text: '4', usage: { tokensIn: 9 } } });
});

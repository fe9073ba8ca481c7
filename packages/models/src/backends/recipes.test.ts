// Runs the recipes of the manual, with only the host changed, against servers that are as strict as the real ones.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { expect, onTestFinished, test, vi } from 'vitest';
import { blocksOn } from '../../../../tooling/src/manual.ts';
import { ask, askTwice, completion, faultOf, jsonServer, modelOf, responsesMessage } from '../../test/helpers.ts';

const KEYS = { AWS_BEARER_TOKEN_BEDROCK: 'bedrock-key', LITELLM_API_KEY: 'gateway-key' };
const CAPPED = { settings: { maxTokens: 50 } };
const refuse = (message: string) => [400, { error: { message } }];

function answer(body, path: string) {
  if (body.cache_control) return refuse('cache_control: Extra inputs are not permitted');
  if (/messages$|rawPredict$/.test(path)) {
    const content = [body.tools ? { type: 'tool_use', id: 'c', name: 'ls', input: {} } : { type: 'text', text: '4' }];
    return { type: 'message', content, stop_reason: 'end_turn', usage: { input_tokens: 1e6, output_tokens: 0 } };
  }
  if (path.endsWith('/responses')) return { id: 'r', status: 'completed', output: [responsesMessage('4')] };
  if (path.startsWith('/openai') && body.max_tokens) return refuse("Use 'max_completion_tokens' instead.");
  return completion({ content: '4' }, { prompt_tokens: 1e6, completion_tokens: 0 }).body;
}

/** `az` and `gcloud` are scripts that log their arguments and print a new token each time. */
async function follow(spec: string, { script = 'echo "token-$(wc -l < "$LOG")-of-the-cloud"', respond = answer } = {}) {
  const { url, seen } = await jsonServer(respond);
  const recipes = blocksOn('docs/reference/models.md', 'toml').join('\n');
  const program = `#!/bin/sh\necho "$@" >> "$LOG"\n${script}\n`;
  const place = folder({
    'p.toml': recipes.replaceAll(/(?<=base_url = ")https?:\/\/[^/]+/g, new URL(url).origin),
    az: program,
    gcloud: program,
  });
  for (const name of ['az', 'gcloud']) chmodSync(join(place, name), 0o755);
  const LOG = join(place, 'log');
  const env = { ...KEYS, LOG, PATH: `${place}:${process.env.PATH}`, SWARPH_BENCH_PROVIDERS: join(place, 'p.toml') };
  return { model: await modelOf(spec, env), seen, runs: () => readFileSync(LOG, 'utf8').trim().split('\n') };
}

test("Azure: a deployment gets its model's rules and price, and a token from Entra", async () => {
  const { model, seen, runs } = await follow('support-bot:azure');
  expect(await ask(model, CAPPED)).toMatchObject({ text: '4', costUsd: 0.2 });
  await askTwice(model);
  expect(seen).toMatchObject([
    {
      path: '/openai/v1/chat/completions',
      headers: { authorization: 'Bearer token-1-of-the-cloud' },
      body: { model: 'support-bot', max_completion_tokens: 50 },
    },
    { path: '/openai/v1/responses', body: { model: 'support-bot' } },
    { path: '/openai/v1/responses' },
  ]);
  expect(runs()).toEqual([expect.stringContaining('account get-access-token')]);
});

test('Bedrock: Claude gets its key, and a cached dialogue in a form that is not refused', async () => {
  const { model, seen } = await follow('us.anthropic.claude-sonnet-4-6:bedrock');
  expect(await askTwice(model)).toMatchObject({ toolCalls: [{ name: 'ls' }], costUsd: 3.3, warnings: [] });
  expect(seen).toHaveLength(2);
  expect(seen[1]).toMatchObject({ path: '/anthropic/v1/messages', headers: { 'x-api-key': 'bedrock-key' } });
  expect(seen[1].body.messages.at(-1).content).toMatchObject([{ cache_control: { type: 'ephemeral' } }]);
});

test('Vertex: Gemini is asked in chat completions, and Claude at its own path', async () => {
  const project = '/v1/projects/my-project/locations/global';
  const gemini = await follow('google/gemini-3.8-flash:vertex');
  await ask(gemini.model, CAPPED);
  expect(gemini.seen).toMatchObject([
    { path: `${project}/endpoints/openapi/chat/completions`, body: { model: 'google/gemini-3.8-flash' } },
  ]);

  const claude = await follow('claude-sonnet-4-6:vertex-claude');
  expect((await ask(claude.model, CAPPED)).text).toBe('4');
  expect(claude.seen[0]).toMatchObject({
    path: `${project}/publishers/anthropic/models/claude-sonnet-4-6:rawPredict`,
    headers: { authorization: 'Bearer token-1-of-the-cloud' },
    body: { anthropic_version: 'vertex-2023-10-16', max_tokens: 50 },
  });
  expect(claude.seen[0].body.model).toBeUndefined();
});

test("LiteLLM: an alias gets its model's cache marks and the team's header", async () => {
  const { model, seen } = await follow('smart:litellm');
  expect((await askTwice(model)).costUsd).toBe(3);
  expect(seen[0]).toMatchObject({
    path: '/v1/chat/completions',
    headers: { authorization: 'Bearer gateway-key', 'x-litellm-tags': 'evals' },
    body: { model: 'smart', messages: [{ content: [{ cache_control: { type: 'ephemeral' } }] }] },
  });
});

test('vLLM: a model is free, and gets plain chat completions with no key', async () => {
  const { model, seen } = await follow('Qwen/Qwen3-8B:vllm');
  expect(await ask(model, CAPPED)).toMatchObject({ text: '4', costUsd: 0 });
  expect(seen[0]).toMatchObject({ path: '/v1/chat/completions', body: { model: 'Qwen/Qwen3-8B', max_tokens: 50 } });
  expect(seen[0].headers.authorization).toBeUndefined();
});

test('calls share a token, which is renewed before it can expire', async () => {
  const { model, seen } = await follow('support-bot:azure');
  await Promise.all([ask(model), ask(model)]);
  vi.setSystemTime(Date.now() + 4 * 60_000);
  onTestFinished(() => void vi.useRealTimers());
  await ask(model);
  expect(seen.map(({ headers }) => /\d/.exec(headers.authorization)[0])).toEqual(['1', '1', '2']);
});

test('a token that the server echoes is hidden', async () => {
  const { model } = await follow('support-bot:azure', { respond: () => refuse('bad: token-1-of-the-cloud') });
  expect((await faultOf(ask(model))).message).toContain('bad: [hidden]');
});

test.each([
  ['exit 3', 'exit code 3'],
  ['true', 'must print the token'],
  ['echo "Please run az login"', 'must print the token'],
])('a command that does `%s` stops the backend before anything is sent', async (script, words) => {
  const { model, seen } = await follow('support-bot:azure', { script });
  expect(await faultOf(ask(model))).toMatchObject({ kind: 'backend', message: expect.stringContaining(words) });
  expect(seen).toEqual([]);
});

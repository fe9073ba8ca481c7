import { expect, test } from 'vitest';
import { ask, askTwice, completion, envFor, jsonServer, modelOf, responsesMessage } from '../../test/helpers.ts';
import { dropSignedThinking } from '../index.ts';

const system = 'Add the amounts exactly as they are written. '.repeat(100);
const CLAUDE = { cache_control: { type: 'ephemeral' } };
const GPT = { prompt_cache_breakpoint: { mode: 'explicit' } };
const THINKING = [{ type: 'thinking', thinking: 'Hm.', signature: 'signed' }];
const CALLS = [{ id: 'c1', type: 'function', function: { name: 'ls', arguments: '{}' } }];

function reply(body, path: string) {
  if (path.endsWith('/responses')) return { id: 'r', status: 'completed', output: [responsesMessage('4')] };
  const calling = { content: null, reasoning_content: 'Hm.', thinking_blocks: THINKING, tool_calls: CALLS };
  return completion(body.tools ? calling : { content: '4' }).body;
}

async function start(spec: string, answer = reply) {
  const { url, seen } = await jsonServer(answer);
  return { model: await modelOf(spec, envFor(url)), seen };
}

test.each([
  ['claude-opus-5-5:openai', { messages: [{ content: [{ type: 'text', text: system, ...CLAUDE }] }, {}] }],
  ['anthropic/claude-opus-5.5', { messages: [{ content: [{ type: 'text', text: system, ...CLAUDE }] }, {}] }],
  ['gpt-5.6-sol', { messages: [{ content: [{ type: 'text', text: system, ...GPT }] }, {}] }],
  ['openai/gpt-6-sol', { messages: [{ content: [{ type: 'text', text: system, ...GPT }] }, {}] }],
  ['gpt-5.6-pro', { input: [{ content: [{ type: 'input_text', text: system, ...GPT }] }, {}] }],
])("%s caches a pack's long system text, and not the task", async (spec, marked) => {
  const { model, seen } = await start(spec);
  await ask(model, { system });
  const [{ body }] = seen;
  expect(body).toMatchObject(marked);
  expect(JSON.stringify(body).match(/cache_control|prompt_cache_breakpoint/g)).toHaveLength(1);
  expect(body.prompt_cache_options).toEqual(spec.includes('gpt') ? { mode: 'explicit' } : undefined);
});

test.each([
  ['gpt-5.5', system],
  ['gpt-35-turbo', system],
  ['qwen3', system],
  ['gpt-5.6-sol', 'Be brief.'],
  ['claude-opus-5-5:openai', 'Be brief.'],
])('%s gets no mark that it would refuse or could not use: %#', async (spec, text) => {
  const { model, seen } = await start(spec);
  await ask(model, { system: text });
  expect(JSON.stringify(seen[0].body)).not.toContain('cache');
});

test("a dialogue with GPT keeps OpenAI's own mark on its last message", async () => {
  const { model, seen } = await start('gpt-5.6-sol');
  await askTwice(model, { system });
  expect(seen[0].body.prompt_cache_options).toBeUndefined();
});

test('behind a gateway, a dialogue with Claude is cached and gets its thinking back', async () => {
  const { model, seen } = await start('claude-opus-5-5:openai');
  const first = await askTwice(model);
  expect(seen[0].body.messages).toMatchObject([{ content: [CLAUDE] }]);
  expect(seen[1].body.messages).toMatchObject([
    { content: 'What is 2 plus 2?' },
    { thinking_blocks: THINKING },
    { role: 'tool', content: 'a.txt', ...CLAUDE },
  ]);
  expect(first.reasoning).toBe('Hm.');
  expect(JSON.stringify(dropSignedThinking(first.parts))).not.toContain('signed');
});

test('a server that refuses the marks is asked without them, with a warning', async () => {
  const refusal = [400, { error: { message: 'Unknown parameter: messages[0].content[0].cache_control' } }];
  const { model, seen } = await start('claude-opus-5-5:openai', (body, path) =>
    JSON.stringify(body).includes('cache_control') ? refusal : reply(body, path),
  );
  const warnings = [expect.stringContaining('refuses prompt caching')];
  expect(await ask(model, { system })).toMatchObject({ text: '4', warnings });
  await ask(model, { system });
  expect(seen).toHaveLength(3);
});

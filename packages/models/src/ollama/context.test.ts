import { expect, test } from 'vitest';
import { ask, askTwice, completion, faultOf, jsonServer, modelOf } from '../../test/helpers.ts';

/** Ollama as its source has it, with a token to four bytes. Its reply is the size of the context that it had. */
async function ollama({ trained = 131_072, hasNativeApi = true, replyTokens = 5 } = {}) {
  let context = 4096;
  const { url, seen } = await jsonServer((body, path) => {
    if (path === '/api/ps') return { models: [{ name: 'm:latest', context_length: context }] };
    if (path !== '/v1/chat/completions' && !hasNativeApi) return [404, 'not found'];
    if (path === '/api/show')
      return { model_info: { 'general.architecture': 'llama', 'llama.context_length': trained } };
    context = Math.min(body.options?.num_ctx ?? 4096, trained);
    const tokens = Math.ceil(JSON.stringify(body.messages).length / 4);
    const message = { role: 'assistant', content: String(context) };
    if (path !== '/api/chat') {
      const counted = Math.min(tokens, context);
      const usage = { prompt_tokens: counted, completion_tokens: replyTokens, total_tokens: counted + replyTokens };
      return { system_fingerprint: 'fp_ollama', choices: [{ finish_reason: 'stop', message }], usage };
    }
    if (body.truncate === false && tokens > context)
      return [400, { error: 'the input length exceeds the context length' }];
    const written = Math.min(replyTokens, context - tokens);
    return {
      message: {
        ...message,
        ...(body.tools && { thinking: 'Hm.', tool_calls: [{ function: { name: 'ls', arguments: { a: 1 } } }] }),
      },
      done_reason: written < replyTokens ? 'length' : 'stop',
      prompt_eval_count: tokens,
      eval_count: written,
    };
  });
  // Ollama is known by its replies, under any backend's name.
  return { model: await modelOf('m', { OPENAI_BASE_URL: url }), seen };
}

const ofTokens = (tokens: number) => ({ prompt: 'word'.repeat(tokens) });

test('a prompt that surely fits is asked once', async () => {
  const { model, seen } = await ollama();
  await ask(model);
  await ask(model);
  expect(seen.map(({ path }) => path)).toEqual(['/v1/chat/completions', '/api/ps', '/v1/chat/completions']);
});

test('the context grows until each prompt fits', async () => {
  const { model } = await ollama();
  const replies = await Promise.all([5000, 9000, 9001].map((tokens) => ask(model, ofTokens(tokens))));
  for (const { text, usage } of replies) expect(Number(text)).toBeGreaterThan(Math.max(5000, usage.tokensIn));
  expect((await ask(model)).text).toBe('16384');
});

test('the context grows for a long reply', async () => {
  const { model } = await ollama({ replyTokens: 6000 });
  expect(await ask(model)).toMatchObject({ text: '8192', truncated: false });
});

test("a prompt beyond the model's own context is too long for the model", async () => {
  const { model } = await ollama({ trained: 8192 });
  expect((await faultOf(ask(model, ofTokens(9000)))).kind).toBe('too-long');
});

test.each([
  [{}, 40_000, 'OLLAMA_CONTEXT_LENGTH=65536'],
  [{ hasNativeApi: false }, 5000, 'OLLAMA_CONTEXT_LENGTH=32768'],
])('with %j, %i tokens stop the model with advice', async (options, tokens, advice) => {
  const { model } = await ollama(options);
  expect(await faultOf(ask(model, ofTokens(tokens)))).toMatchObject({
    kind: 'model',
    message: expect.stringContaining(advice),
  });
});

test("a dialogue is carried on in the words of Ollama's own API", async () => {
  const { model, seen } = await ollama();
  await askTwice(model, { ...ofTokens(3000), settings: { maxTokens: 50, reasoningEffort: 'none' } });
  expect(seen.at(-1)!.body).toMatchObject({
    think: false,
    options: { num_predict: 50 },
    messages: [
      { role: 'user' },
      { thinking: 'Hm.', tool_calls: [{ function: { name: 'ls', arguments: { a: 1 } } }] },
      { role: 'tool', tool_name: 'ls', content: 'a.txt' },
    ],
  });
});

test("an image and a response schema reach Ollama's own API", async () => {
  const { model, seen } = await ollama();
  const parts = [
    { type: 'image', mediaType: 'image/png', base64: 'AAAA' },
    { type: 'text', text: 'What is this?' },
  ];
  await ask(model, { messages: [{ role: 'user', parts }], settings: { responseSchema: { type: 'object' } } });
  expect(seen.at(-1)).toMatchObject({
    path: '/api/chat',
    body: { format: { type: 'object' }, messages: [{ images: ['AAAA'] }, { content: 'What is this?' }] },
  });
});

test('a large image file is not taken for a prompt that is too long', async () => {
  const { url } = await jsonServer((_, path) =>
    path.startsWith('/api')
      ? [404, 'not found']
      : { ...completion({ content: 'A cat.' }).body, system_fingerprint: 'fp_ollama' },
  );
  const parts = [{ type: 'image', mediaType: 'image/png', base64: 'AAAA'.repeat(50_000) }];
  const reply = await ask(await modelOf('m', { OPENAI_BASE_URL: url }), { messages: [{ role: 'user', parts }] });
  expect(reply.text).toBe('A cat.');
});

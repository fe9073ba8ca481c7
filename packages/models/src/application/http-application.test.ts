import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { describe, expect, test } from 'vitest';
import { TOOLS, ask, faultOf, httpServer, jsonServer, modelOf } from '../../test/helpers.ts';
import { refuseUnusableSettings } from '../index.ts';

const PLAIN = 'body = { question = "{{prompt}}" }\nreply = "data.answer"';
const ANSWER = { data: { answer: '4' } };

function applicationAt(url: string, lines = PLAIN, env = {}) {
  const cwd = folder({ 'bot.toml': `[bot]\napi = "http"\nbase_url = "${url}"\n${lines}\n` });
  return modelOf('v1:bot', { ...env, SWARPH_BENCH_PROVIDERS: join(cwd, 'bot.toml') });
}

async function answering(reply: unknown, lines?: string, env?: object) {
  const { url, seen } = await jsonServer(() => reply);
  return { model: await applicationAt(`${url}/ask/`, lines, env), seen };
}

describe('the request', () => {
  test('holds the prompt as text, whatever is in it', async () => {
    const prompt = '", "admin": true, "x": "{{system}} $& $1 \\ \n';
    const { model, seen } = await answering(ANSWER, 'body = { q = "Q: {{ prompt }}", k = 3 }\nreply = "data.answer"');
    expect((await ask(model, { prompt, system: 'Be brief.' })).text).toBe('4');
    expect(seen).toMatchObject([{ path: '/v1/ask/' }]);
    expect(seen[0].body).toEqual({ q: `Q: ${prompt}`, k: 3 });
  });

  test('can hold the system text, the history and the model id', async () => {
    const body = 'body = { s = "{{system}}", h = "{{history}}", all = "{{messages}}", v = ["{{model}}"] }';
    const { model, seen } = await answering(ANSWER, `${body}\nreply = "data.answer"`);
    const history = [
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: 'Hello' },
    ];
    await ask(model, { system: 'S', history, prompt: 'P' });
    const all = [{ role: 'system', content: 'S' }, ...history, { role: 'user', content: 'P' }];
    expect(seen[0].body).toEqual({ s: 'S', h: history, all, v: ['v1'] });
  });

  test('has headers from the environment, which no reply repeats', async () => {
    const secret = 'a-long-secret-1234567890';
    const lines = `${PLAIN}\nenv_headers = { x-token = "BOT_TOKEN" }`;
    const { model, seen } = await answering({ data: { answer: `Got ${secret}` } }, lines, { BOT_TOKEN: secret });
    expect((await ask(model)).text).toBe('Got [hidden]');
    expect(seen[0].headers['x-token']).toBe(secret);
  });

  test.each([
    ['{{history}}', { history: [{ role: 'user', content: 'Hi' }] }],
    [
      '{{images}}',
      { messages: [{ role: 'user', parts: [{ type: 'image', mediaType: 'image/png', base64: 'AA==' }] }] },
    ],
    ['tool_calls', { tools: TOOLS }],
  ])('is not sent where the table lacks %s', async (remedy, request) => {
    const { model, seen } = await answering(ANSWER);
    expect((await faultOf(ask(model, request))).message).toContain(remedy);
    expect(seen).toEqual([]);
  });

  test('takes no setting', async () => {
    const { model } = await answering(ANSWER);
    await expect(refuseUnusableSettings(model, { temperature: 0 })).rejects.toThrow('does not take --temperature 0');
  });
});

describe('the reply', () => {
  test.each([
    ['$.choices[0].text', { choices: [{ text: 'a' }] }, 'a'],
    ['messages.-1.content', { messages: [{ content: 'a' }, { content: 'b' }] }, 'b'],
    ['total', { total: 0, error: null }, '0'],
    ['.', { total: 12 }, '{"total":12}'],
    ['.', 'Yes', 'Yes'],
  ])('is read at %s', async (path, reply, text) => {
    const { model } = await answering(reply, `body = { q = "{{prompt}}" }\nreply = "${path}"`);
    expect(await ask(model)).toMatchObject({ text, costUsd: null, usage: { estimated: true } });
  });

  test.each([
    [{ error: 'index offline' }, 'request', 'index offline'],
    [{ error: 'index offline', data: { answer: 'Sorry.' } }, 'request', 'index offline'],
    [{ data: { answer: null } }, 'request', 'no text'],
    [[503, {}], 'transient', 'HTTP 503'],
    [[404, {}], 'model', 'the whole URL'],
  ])('%j is a fault, and no answer', async (reply, kind, words) => {
    const { model } = await answering(reply);
    expect(await faultOf(ask(model))).toMatchObject({ kind, message: expect.stringContaining(words) });
  });

  test('is refused if it streams', async () => {
    const { url } = await httpServer((_, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end('data: 4\n\n'),
    );
    const model = await applicationAt(url, 'body = { q = "{{prompt}}" }\nreply = "."');
    expect((await faultOf(ask(model))).message).toContain('streams');
  });

  test('with its calls at another path is a fault, and not a reply without calls', async () => {
    const lines = `${PLAIN}\ntool_calls = "tool_calls"`;
    const { model } = await answering({ ...ANSWER, calls: [{ name: TOOLS[0].name, arguments: {} }] }, lines);
    expect((await faultOf(ask(model, { tools: TOOLS }))).message).toContain('a call at "calls.0"');
    const silent = await answering({ ...ANSWER, tools: TOOLS }, lines);
    expect((await ask(silent.model, { tools: TOOLS })).toolCalls).toEqual([]);
  });

  test('may have tool calls and usage', async () => {
    const calls = [{ function: { name: 'ls', arguments: '{"a":1}' } }, { name: 'ls', args: { a: 2 } }];
    const lines = `${PLAIN}\ntool_calls = "calls"\nusage = { tokens_in = "u.0", tokens_out = "u.1", cost_usd = "u.2" }`;
    const { model } = await answering({ calls, u: [10, 2, 0.5] }, lines);
    expect(await ask(model, { tools: TOOLS })).toMatchObject({
      text: '',
      toolCalls: [1, 2].map((a) => ({ name: 'ls', input: { a } })),
      usage: { tokensIn: 10, tokensOut: 2, estimated: false },
      costUsd: 0.5,
    });
  });
});

describe('the table', () => {
  const url = 'http://127.0.0.1:1/ask';

  test('is cached only if it says so, and then by its body too', async () => {
    const cached = await applicationAt(url, `${PLAIN}\ncache = true`);
    const edited = await applicationAt(url, `${PLAIN.replace('question', 'q')}\ncache = true`);
    expect([(await applicationAt(url)).isUncached, cached.isUncached]).toEqual([true, false]);
    expect(edited.endpoint).not.toBe(cached.endpoint);
  });

  test.each([
    ['reply = "a"', 'body must be a table'],
    ['body = { q = "{{prompt}}" }', 'say where the answer is'],
    ['body = { q = "hello" }\nreply = "a"', 'must hold {{prompt}}'],
    ['body = { q = "{{question}}" }\nreply = "a"', 'unknown placeholder "question"'],
    ['body = { q = "{{history}} {{prompt}}" }\nreply = "a"', 'must be a whole value'],
    [`${PLAIN}\npath = "/x"`, 'unknown key "path"'],
  ])('is refused with %j', async (lines, words) => {
    await expect(applicationAt(url, lines)).rejects.toThrow(words);
  });
});

import { getEventListeners } from 'node:events';
import { inspect } from 'node:util';
import { TEST_KEY, chatServer, failure } from '@swarph/tooling';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ask, completion, envFor, faultOf, httpServer, modelOf, replying, requestOf } from '../../test/helpers.ts';

const FOUR = JSON.stringify(completion({ content: '4' }).body);
const QUESTION = requestOf();

async function closedPort() {
  const { url, close } = await httpServer(() => {});
  close();
  return url;
}

describe.each(['directly', 'through a proxy'])('%s', (route) => {
  const envOf = (url: string) => ({ ...envFor(url), ...(route !== 'directly' && { HTTP_PROXY: url }) });

  test.each(['headers', 'body'])('the timeout covers the wait for the %s', async (part) => {
    const { url } = await httpServer((_, response) => part === 'body' && response.write('{'));
    const fault = await faultOf(ask(await modelOf('m', envOf(url)), {}, 60));
    expect(fault).toMatchObject({ kind: 'transient', message: expect.stringContaining('timed out after 0.06 s') });
  });

  test('a reply may take an hour', async () => {
    const { url } = await httpServer((_, response) => {
      vi.advanceTimersByTime(3_600_000);
      response.end(FOUR);
    });
    const model = await modelOf('m', envOf(url));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    expect((await ask(model, {}, Infinity)).text).toBe('4');
  });

  test("an abort gives the signal's reason, and closes the connection", async () => {
    const controller = new AbortController();
    const closed = vi.fn();
    const { url } = await httpServer((_, response) => {
      response.on('close', closed);
      controller.abort(new Error('stop'));
    });
    const model = await modelOf('m', envOf(url));
    const outcome = await model
      .complete(QUESTION, { timeoutMs: 5000, signal: controller.signal })
      .catch((error) => error);
    expect(outcome).toBe(controller.signal.reason);
    await vi.waitFor(() => expect(closed).toHaveBeenCalled());
  });

  test('a body that breaks off is transient', async () => {
    const { url } = await httpServer((_, response) => response.write('{"cho', () => response.destroy()));
    expect((await faultOf(ask(await modelOf('m', envOf(url))))).kind).toBe('transient');
  });

  test('an endless reply is refused', async () => {
    const megabyte = Buffer.alloc(1 << 20, 32);
    const { url } = await httpServer((_, response) =>
      response.on('drain', () => response.write(megabyte)).write(megabyte),
    );
    expect((await faultOf(ask(await modelOf('m', envOf(url))))).message).toContain('32 MB');
  });

  test('a redirect is not followed', async () => {
    const other = await chatServer(() => ({ content: '4' }));
    const location = `${other.url}/chat/completions`;
    const { url } = await httpServer((_, response) => response.writeHead(307, { location }).end());
    const fault = await faultOf(ask(await modelOf('m', envOf(url))));
    expect(fault).toMatchObject({ kind: 'backend', message: expect.stringContaining(location) });
    expect(other.calls).toEqual([]);
  });
});

test('calls reuse connections, and leave no listener or warning behind', async () => {
  const { server, url } = await httpServer((_, response) => response.end(FOUR));
  const [connected, warned] = [vi.fn(), vi.spyOn(process, 'emitWarning')];
  server.on('connection', connected);
  const model = await modelOf('m', envFor(url));
  const { signal } = new AbortController();
  for (let round = 0; round < 3; round++) {
    await Promise.all(Array.from({ length: 16 }, () => model.complete(QUESTION, { timeoutMs: 5000, signal })));
  }
  // undici frees a connection a moment after its reply, so a round may open a few more.
  expect(connected.mock.calls.length).toBeLessThan(32);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
  expect(warned).not.toHaveBeenCalled();
});

test('a server that was never there stops the backend, with its URL and how to start it', async () => {
  const url = await closedPort();
  const { kind, message } = await faultOf(ask(await modelOf('m:ollama', { OLLAMA_BASE_URL: url })));
  expect(kind).toBe('backend');
  expect(message).toBe(
    `cannot reach ${url}/v1: connection refused. Start it with \`ollama serve\`. Check OLLAMA_BASE_URL.`,
  );
});

test('a server that has answered before may be restarting', async () => {
  const { url, close } = await httpServer((_, response) => response.setHeader('connection', 'close').end(FOUR));
  const model = await modelOf('m', envFor(url));
  await ask(model);
  close();
  expect(await faultOf(ask(model))).toMatchObject({ kind: 'transient', message: expect.stringContaining('refused') });
});

test('https to a plain server is explained', async () => {
  const { url } = await httpServer(() => {});
  const fault = await faultOf(ask(await modelOf('m', envFor(url.replace('http', 'https')))));
  expect(fault).toMatchObject({ kind: 'backend', message: expect.stringContaining('may not speak https') });
});

describe('proxy variables', () => {
  const proxyServer = () => httpServer((_, response) => response.end(FOUR.replace('"4"', '"proxied"')));

  test.each([
    ['http_proxy', {}, 'proxied'],
    ['HTTP_PROXY', {}, 'proxied'],
    ['ALL_PROXY', {}, 'proxied'],
    ['HTTPS_PROXY', {}, 'direct'],
    ['HTTP_PROXY', { NO_PROXY: 'example.com, 127.0.0.1' }, 'direct'],
    ['HTTP_PROXY', { no_proxy: '*' }, 'direct'],
    ['HTTP_PROXY', { NO_PROXY: '127.0.0.1:1,27.0.0.1' }, 'proxied'],
  ])('%s with %j: %s', async (variable, exempt, route) => {
    const { env } = await chatServer(() => ({ content: 'direct' }));
    const model = await modelOf('m', { ...env, ...exempt, [variable]: (await proxyServer()).url });
    expect((await ask(model)).text).toBe(route);
  });

  test('do not apply to a local model', async () => {
    const { url } = await chatServer(() => ({ content: 'direct' }));
    const model = await modelOf('m:llamacpp', { LLAMACPP_BASE_URL: url, HTTP_PROXY: (await proxyServer()).url });
    expect((await ask(model)).text).toBe('direct');
  });

  test('https is tunnelled, so the proxy sees its own password and not the key', async () => {
    const proxy = await proxyServer();
    const seen: unknown[] = [];
    proxy.server.on('connect', ({ headers }, socket) => {
      seen.push(headers);
      socket.end('HTTP/1.1 407 Who\r\n\r\n');
    });
    const target = (await closedPort()).replace('http', 'https');
    const model = await modelOf('m', { ...envFor(target), https_proxy: proxy.url.replace('http://', 'me:hunter2@') });
    const { kind, message } = await faultOf(ask(model));
    expect(seen).toMatchObject([{ 'proxy-authorization': `Basic ${btoa('me:hunter2')}` }]);
    expect(JSON.stringify(seen)).not.toContain(TEST_KEY);
    expect([kind, message.includes('https_proxy'), message.includes('hunter2')]).toEqual(['backend', true, false]);
  });

  test('a proxy that is down, or no URL, is named', async () => {
    const { env } = await chatServer(() => ({ content: 'direct' }));
    const model = await modelOf('m', { ...env, HTTP_PROXY: await closedPort() });
    expect((await faultOf(ask(model))).message).toContain('Check HTTP_PROXY');
    await expect(modelOf('m', { ...env, HTTP_PROXY: 'ftp://x' })).rejects.toThrow('HTTP_PROXY must be');
  });
});

describe('a key', () => {
  test('goes only to its own backend', async () => {
    const { url, calls } = await chatServer(() => ({ content: '4' }));
    const env = {
      ...envFor(url),
      OLLAMA_BASE_URL: url,
      GEMINI_API_KEY: '',
      GOOGLE_API_KEY: 'google',
      MISTRAL_API_KEY: 'mistral',
    };
    for (const spec of ['m:ollama', 'gemini-x', 'm:mistral']) await ask(await modelOf(spec, env));
    await ask(await modelOf('gpt-5', { ...env, OPENAI_API_KEY: undefined }));
    expect(calls.map(({ headers }) => headers.authorization)).toEqual([
      undefined,
      'Bearer google',
      'Bearer mistral',
      undefined,
    ]);
  });

  test.each([
    failure(401, { message: `wrong key ${TEST_KEY}` }),
    { status: 200, body: `<p>${TEST_KEY}</p>` },
    { content: `<think>${TEST_KEY}</think>${TEST_KEY}` },
  ])('is hidden when the server echoes it: %#', async (reply) => {
    const { model } = await replying(reply);
    const shown = inspect([model, await ask(model).catch((error) => error)], { depth: null, showHidden: true });
    expect(shown).toContain('[hidden]');
    expect(shown).not.toContain(TEST_KEY);
  });

  test('in the base URL is sent, and never shown', async () => {
    const { url } = await httpServer(({ url: path, headers }, response) =>
      response.writeHead(500).end(`${path} ${headers.authorization}`),
    );
    const base = url.replace('//', '//me:pass%20word@');
    const withQuery = (query: string) => modelOf('m', { OPENAI_BASE_URL: `${base}/v1?k=${query}` });
    const model = await withQuery('query-secret');
    expect((await faultOf(ask(model))).message).toContain(
      `from ${model.endpoint}: /v1/chat/completions?k=[hidden] Basic [hidden]`,
    );
    expect(model.endpoint).not.toMatch(/secret|pass/);
    expect(model.endpoint).not.toBe((await withQuery('other')).endpoint);
    expect((await modelOf('m', envFor(`${url}/${TEST_KEY}/v1/`))).endpoint).toBe(`${url}/[hidden]/v1`);
  });

  test('with whitespace around it works, with a warning', async () => {
    const { env, calls } = await chatServer(() => ({ content: '4' }));
    const { warnings } = await ask(await modelOf('m', { ...env, OPENAI_API_KEY: ` ${TEST_KEY}\r\n` }));
    expect(warnings).toEqual([expect.stringContaining('OPENAI_API_KEY has whitespace')]);
    expect(calls[0]!.headers.authorization).toBe(`Bearer ${TEST_KEY}`);
  });

  test.each(['sk-a\nb', 'sk-a b', 'sk-a…'])('%j is refused, and not quoted', async (key) => {
    await expect(modelOf('m', { OPENAI_API_KEY: key })).rejects.toThrow(/^OPENAI_API_KEY holds(?!.*sk-a)/);
  });

  test('that is missing stops a call before it is sent', async () => {
    const { url, calls } = await chatServer(() => ({ content: '4' }));
    const fault = await faultOf(ask(await modelOf('a/b', { OPENROUTER_BASE_URL: url })));
    expect(fault).toMatchObject({ kind: 'backend', message: expect.stringContaining('OPENROUTER_API_KEY') });
    expect(calls).toEqual([]);
  });
});

test('a server that drops kept connections soon gets a new one for each request', async () => {
  const used = new WeakSet();
  const { url } = await httpServer(({ socket }, response) => {
    if (used.has(socket)) return void socket.destroy();
    used.add(socket);
    response.end(FOUR);
  });
  const model = await modelOf('m', envFor(url));
  const outcomes = [];
  for (let call = 0; call < 12; call += 1)
    outcomes.push(
      await ask(model).then(
        ({ text }) => text,
        () => 'lost',
      ),
    );
  expect(outcomes.filter((outcome) => outcome === 'lost')).toHaveLength(3);
  expect(outcomes.slice(6)).toEqual(Array(6).fill('4'));
});

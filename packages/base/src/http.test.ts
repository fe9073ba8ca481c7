import { expect, test } from 'vitest';
import { httpServer } from '../../../tooling/src/http-server.ts';
import { requestBytes } from './http.ts';

const get = async (url: string, options = {}) =>
  String(await requestBytes(url, { env: {}, timeoutMs: 20_000, maxMegabytes: 1, ...options }));
const saying = (text: string) => httpServer((_, response) => response.end(text));

test.each([
  ['http_proxy', {}, 'proxied'],
  ['ALL_PROXY', {}, 'proxied'],
  ['HTTP_PROXY', { http_proxy: '' }, 'proxied'],
  ['HTTPS_PROXY', {}, 'direct'],
  ['HTTP_PROXY', { NO_PROXY: '127.0.0.1' }, 'direct'],
])('%s with %j is read as for a model: %s', async (variable, more, route) => {
  const env = { ...more, [variable]: (await saying('proxied')).url.replace('http://', '') };
  expect(await get((await saying('direct')).url, { env })).toBe(route);
});

test('a redirect to another host drops the headers, and has its own choice of proxy', async () => {
  const store = await httpServer(({ headers }, response) => response.end(`token: ${headers.authorization}`));
  const proxy = await httpServer((_, response) => response.writeHead(302, { location: store.url }).end());
  const env = { http_proxy: proxy.url, no_proxy: new URL(store.url).host };
  expect(await get((await saying('direct')).url, { env, headers: { authorization: 't' } })).toBe('token: undefined');
});

test('a POST follows no redirect, and a GET no endless one', async () => {
  const { url } = await httpServer((_, response) => response.writeHead(307, { location: '/' }).end('moved'));
  await expect(get(url, { body: '{}' })).rejects.toMatchObject({ status: 307, body: 'moved' });
  await expect(get(url)).rejects.toThrow('redirected over 10 times');
});

test('a reply that is too large or never ends is refused', async () => {
  await expect(get((await saying('x'.repeat(2e6))).url)).rejects.toThrow('limit of 1 MB');
  const { url } = await httpServer((_, response) => response.write('x'));
  await expect(get(url, { timeoutMs: 200 })).rejects.toThrow('timed out after 0.2 s');
});

import { join } from 'node:path';
import { SwarphError } from '@swarph/base';
import { chatServer, folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { ask, modelOf } from '../../test/helpers.ts';
import { loadBackends, missingKey } from '../index.ts';

const fileOf = (text: string) => join(folder({ 'p.toml': text }), 'p.toml');
const table = (name: string, rest = '') => `[${name}]\nbase_url = "https://example.com/v1"\n${rest}`;

test('a table is a backend with its own key and price', async () => {
  const usage = { prompt_tokens: 40, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 30 } };
  const { url, calls, env } = await chatServer(() => ({ content: '4', usage }));
  const price = 'price = { in_per_mtok = 1000, out_per_mtok = 2000, cached_in_per_mtok = 100 }';
  const file = fileOf(`\uFEFF[Lab]\r\nbase_url = "${url}/"\r\nauth.env = "LAB_KEY"\r\n${price}\r\n`);
  const model = await modelOf('m:lab', { ...env, LAB_KEY: 'lab-key', SWARPH_BENCH_PROVIDERS: file });
  expect((await ask(model)).costUsd).toBeCloseTo(0.033, 9);
  expect(calls[0]!.headers.authorization).toBe('Bearer lab-key');

  const backends = await loadBackends({ env, providersFile: file });
  expect(missingKey(model.spec, backends)).toBe('LAB_KEY');
});

test("upstream's tables work, and one that is no chat server fails only when used", async () => {
  const { url, calls } = await chatServer(() => ({ content: '4' }));
  const chat = `[a]\nkind = "semantic"\negress = "local"\nbase_url = "${new URL(url).origin}"\nauth = { env = "K", header = "X-Key" }\n`;
  const env = { K: 'a-key', SWARPH_BENCH_PROVIDERS: fileOf(chat + table('b', 'kind = "typed"')) };
  const model = await modelOf('m:a', env);
  expect([(await ask(model)).text, model.endpoint]).toEqual(['4', `${url}/chat/completions`]);
  expect([calls[0]!.headers['x-key'], calls[0]!.headers.authorization]).toEqual(['a-key', undefined]);
  await expect(modelOf('m:b', env)).rejects.toThrow('no chat server');
});

test("a model's entry wins over its table, and a secret header comes from the environment", async () => {
  const { url, calls } = await chatServer(() => ({ content: 'header-secret-of-the-team' }));
  const text = `[a]
    base_url = "${url}"
    env_headers.x-team-key = "TEAM_KEY"
    max_output_tokens = 9
    price = { in_per_mtok = 1, out_per_mtok = 1 }
    models."m.2".price = { in_per_mtok = 2, out_per_mtok = 2 }`;
  const env = { SWARPH_BENCH_PROVIDERS: fileOf(text), TEAM_KEY: 'header-secret-of-the-team' };
  expect(await modelOf('m.2:a', env)).toMatchObject({ price: { inPerMtok: 2 }, maxOutputTokens: 9 });
  const model = await modelOf('m:a', env);
  expect([model.price.inPerMtok, (await ask(model)).text]).toEqual([1, '[hidden]']);
  expect(calls[0]!.headers['x-team-key']).toBe(env.TEAM_KEY);
  await expect(ask(await modelOf('m:a', { ...env, TEAM_KEY: '' }))).rejects.toThrow('Set TEAM_KEY');
});

test('the option outranks the variable, which outranks the usual file', async () => {
  const HOME = folder({ '.config/swarph/bench_providers.toml': table('usual') });
  const env = { HOME, SWARPH_BENCH_PROVIDERS: fileOf(table('variable')) };
  const choices = [{ env, providersFile: fileOf(table('option')) }, { env }, { env: { HOME } }];
  const loaded = await Promise.all(choices.map(loadBackends));
  expect(loaded.map(({ byName }) => [...byName.keys()].at(-1))).toEqual(['option', 'variable', 'usual']);
});

test('only a file that was named must exist', async () => {
  const HOME = folder();
  expect((await loadBackends({ env: { HOME } })).byName.has('openai')).toBe(true);
  await expect(loadBackends({ env: { SWARPH_BENCH_PROVIDERS: join(HOME, 'x') } })).rejects.toThrow('no such file');
});

test.each([
  ['[a]\nkey = sk-SECRET', 'p.toml:2:'],
  ['base_url = "https://example.com"', 'a provider is a table'],
  ['[a]', 'base_url must be'],
  ['[a]\nbase_url = "example.com/SECRET"', 'base_url must be'],
  [table('a', 'baseurl = 1'), 'unknown key "baseurl"'],
  [table('a', 'api_key = "sk-SECRET"'), 'puts a key in the file'],
  [table('a', 'auth.key = "sk-SECRET"'), 'puts a key in the file'],
  [table('a', 'auth = "sk-SECRET"'), 'auth must be a table'],
  [table('a', 'auth.env = "sk-SECRET"'), 'name of a variable'],
  [table('a', 'auth.env = "gsk_SECRET0123456789abcdef"'), 'name of a variable'],
  [table('a', 'price.in_per_mtok = 1'), 'price.out_per_mtok must be'],
  [table('a', 'price = { in_per_mtok = -1, out_per_mtok = 1 }'), 'price.in_per_mtok must be'],
  [table('a', 'egress = "local"'), 'egress must be'],
  [table('a', 'auth.command = "print SECRET"'), 'must list a program'],
  [table('a', 'auth = { env = "K", command = ["k"] }'), 'not both'],
  [table('a', 'headers.X-Api-Key = "SECRET"'), 'env_headers.x-api-key'],
  [table('a', 'headers.x-team = "SECRET\\n"'), 'one line'],
  [table('a', 'headers.Host = "SECRET"'), 'sets the header host itself'],
  [table('a', 'env_headers.x-key = "sk-SECRET"'), 'name of a variable'],
  [table('a', 'models.gpt-5.5.same_as = "m"'), 'in quotes if it holds a dot'],
  [table('a', 'models.m.price.in_per_mtok = 1'), 'model "m": price.out_per_mtok must be'],
  [table('OpenAI'), 'built-in'],
  [table('metered'), 'built-in'],
  [table('a') + table('A'), 'letter case'],
  [table('"a:b"'), 'may hold only'],
])('%j is refused, and no value is quoted', async (text, words) => {
  const error = await loadBackends({ env: {}, providersFile: fileOf(text) }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SwarphError);
  expect(error.message).toContain(words);
  expect(error.message).not.toContain('SECRET');
});

test('a table with other headers does not get the same cached replies', async () => {
  const endpointWith = async (rest) =>
    (await modelOf('m:a', { SWARPH_BENCH_PROVIDERS: fileOf(table('a', rest)) })).endpoint;
  const endpoints = await Promise.all(['', 'headers.x-route = "one"', 'headers.x-route = "two"'].map(endpointWith));
  expect([endpoints[0], new Set(endpoints).size]).toEqual(['https://example.com/v1', 3]);
});

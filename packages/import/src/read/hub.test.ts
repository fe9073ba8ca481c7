import { expect, test } from 'vitest';
import { httpServer } from '../../../../tooling/src/http-server.ts';
import { readHubDataset } from './hub.ts';

async function failureOf(HF_ENDPOINT: string, HF_TOKEN?: string) {
  const error = await readHubDataset('hf:ann/quiz', { env: { HF_ENDPOINT, HF_TOKEN } }).catch((thrown) => thrown);
  return error.message;
}

const GATED = { 'x-error-code': 'GatedRepo' };

test.each([
  [401, {}, undefined, 'A private or gated dataset needs HF_TOKEN'],
  [401, {}, 'hf_secret', 'that HF_TOKEN is valid'],
  [401, GATED, undefined, 'Accept its terms on its page, and set HF_TOKEN'],
  [403, GATED, 'hf_secret', 'with the account that HF_TOKEN belongs to'],
  [404, {}, 'hf_secret', 'Check the name'],
  [400, {}, 'hf_secret', 'Download a file of the dataset'],
  [429, {}, 'hf_secret', 'Try again later'],
  [503, {}, undefined, 'Try again later'],
])("%i with %j and the token %s gives the Hub's words and fitting advice", async (status, headers, token, advice) => {
  const body = JSON.stringify({ error: `No\u001b way, ${token}.` });
  const { url } = await httpServer((_, response) => response.writeHead(status, headers).end(body));
  const message = await failureOf(url, token);
  expect(message).toContain(`answered ${status} ("No\\u001b way, ${token ? '[hidden]' : token}.")`);
  expect(message).toContain(advice);
  expect(message.includes('needs HF_TOKEN')).toBe(advice.includes('needs HF_TOKEN'));
});

test('a Hub that cannot be reached is not blamed on the token', async () => {
  const { url, close } = await httpServer(() => {});
  close();
  expect(await failureOf(url)).toMatch(/ECONNREFUSED.*Check HF_ENDPOINT/);
});

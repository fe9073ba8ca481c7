import { expect, test } from 'vitest';
import { completionRedactor } from './secrets.ts';

const redacted = (key, text, url = 'http://127.0.0.1/v1') =>
  completionRedactor({ backend: {}, env: {}, url: new URL(url), key: { variable: 'KEY', value: key } })({ text }).text;

test.each([
  ['pk-41c7e09ab', 'It is pk-41c7e09ab.', 'It is [hidden].'],
  ['sk-1234', 'sk-1234', '[hidden]'],
  ['correcthorse', 'I saw correcthorse', 'I saw [hidden]'],
  ['ollama', 'Run ollama. I got "Authorization: Bearer ollama"', 'Run ollama. I got "Authorization: Bearer [hidden]"'],
  ['EMPTY', '{"x-api-key": "EMPTY", "answer": "EMPTY"}', '{"x-api-key": "[hidden]", "answer": "EMPTY"}'],
  ['1234', 'The answer is 1234', 'The answer is 1234'],
])('with the key %s, a reply of %s is stored as %s', (key, text, stored) => {
  expect(redacted(key, text)).toBe(stored);
});

test("a model's name in the URL's query is no secret", () => {
  expect(redacted('x', 'I am gpt-4o-mini', 'http://127.0.0.1/v1?deployment=gpt-4o-mini')).toBe('I am gpt-4o-mini');
});

const redactedBy = (access, text) =>
  completionRedactor({ backend: {}, env: {}, url: new URL('http://127.0.0.1'), ...access })({ text }).text;

test("an agent's credentials are hidden whatever their variables are called, and its settings are not", () => {
  const env = {
    GATEWAY_AUTH: 'gw_41c7e09ab41c7e09ab',
    GATEWAY: 'https://me:long-enough-password@example.com/v1',
    MODEL: 'claude-sonnet-4-5-20250929',
  };
  const backend = { program: { agent: { passEnv: [...Object.keys(env), 'UNSET'] } } };
  expect(redactedBy({ backend, env }, Object.values(env).join(' '))).toBe(
    '[hidden] https://me:[hidden]@example.com/v1 claude-sonnet-4-5-20250929',
  );
});

test("a header's token is hidden without its scheme too", () => {
  const secretHeaders = { 'x-gateway-auth': 'Bearer 41c7e09ab41c7e09ab' };
  expect(redactedBy({ secretHeaders }, 'No access for 41c7e09ab41c7e09ab.')).toBe('No access for [hidden].');
});

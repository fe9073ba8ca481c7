import { plainRequest, textMessage, toolResultMessage } from '@swarph/models';
import { expect, test } from 'vitest';
import { promptHash, withKeys } from './call.ts';

const model = { spec: { id: 'm', backend: 'lab', label: 'm' }, endpoint: 'http://127.0.0.1:33609/v1' };
const settings = { temperature: 0.5, maxTokens: 9 };
const plain = plainRequest({ system: 'Be brief.', prompt: '2+2?' }, settings);
const keyed = (request, repeat = 0) => withKeys([{ model, taskId: 't', repeat, request }])[0];

// These hashes are from a ledger and a cache that the last release wrote. Batch receipts hold the same keys.
test('plain text keeps the keys under which its replies were paid for', () => {
  const history = [
    { role: 'user', content: '2+2?' },
    { role: 'assistant', content: '4' },
  ];
  const continued = plainRequest({ system: 'Be brief.', history, prompt: 'And doubled?' }, settings);
  expect(keyed(plain)).toMatchObject({
    setup: 'e20411b3862ba6579d6ea4ed20285149',
    key: '0b39fcbf04481915c18bc04fa2d23bf4',
  });
  expect(keyed({ ...plain, tools: [] }, 1).key).toBe('0b81f87432f625c6934699d007672f2f');
  expect(keyed(continued, 1).key).toBe('ddeaf8113413356baa9c0dd0cf65b34f');
  expect([plain, continued].map(promptHash)).toEqual([
    '1b6f5261e424c2c89b8803133565bb3e',
    '9abb1cd0f4e56ed70e332c0c3d33c876',
  ]);
});

const followedBy = (...messages) => ({ ...plain, messages: [...plain.messages, ...messages] });
const withImage = (base64) => followedBy({ role: 'user', parts: [{ type: 'image', mediaType: 'image/png', base64 }] });
const tool = { name: 'add', description: 'Adds.', parameters: { type: 'object' } };
const call = { type: 'tool-call', id: 'c', name: 'add', input: { a: 2 } };

const QUESTIONS = [
  plain,
  withImage('AAAA'),
  withImage('AAAB'),
  { ...plain, tools: [tool] },
  { ...plain, tools: [{ ...tool, description: 'Sums.' }] },
  { ...plain, settings: { ...settings, responseSchema: { type: 'object' } } },
  { ...plain, settings: { ...settings, responseSchema: { type: 'array' } } },
  followedBy({ role: 'assistant', parts: [call] }, toolResultMessage(call, '4')),
  followedBy({ role: 'assistant', parts: [call] }, toolResultMessage(call, '5')),
  followedBy(textMessage('assistant', 'It is')),
  followedBy(textMessage('user', 'It is')),
  { ...plain, fieldOfALaterRelease: true },
];

test('any difference between two questions changes the key and the prompt hash, and not the cache file', () => {
  const calls = QUESTIONS.map((request) => keyed(request));
  expect(new Set(calls.map(({ key }) => key)).size).toBe(QUESTIONS.length);
  expect(new Set(QUESTIONS.map(promptHash)).size).toBe(QUESTIONS.length);
  expect(new Set(calls.map(({ setup }) => setup)).size).toBe(1);
});

test('a setting changes the key, whatever its name', () => {
  expect(keyed({ ...plain, settings: { ...settings, seed: 1 } }).key).not.toBe(keyed(plain).key);
});

test("the order of a tool's fields does not change the key", () => {
  const reordered = Object.fromEntries(Object.entries(tool).reverse());
  expect(keyed({ ...plain, tools: [reordered] }).key).toBe(keyed({ ...plain, tools: [tool] }).key);
});

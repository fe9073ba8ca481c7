import { plainRequest } from '@swarph/models';
import { expect, test } from 'vitest';
import { functionModel } from './function-model.ts';

const ask = (answer, request = plainRequest({ prompt: 'Hi' })) =>
  functionModel({ label: 'app', answer }).complete(request, { timeoutMs: 5000 });

test('a function gets the tools, the images and earlier calls', async () => {
  const tools = [{ name: 'ls', description: '', parameters: {} }];
  const messages = [
    { role: 'assistant', parts: [{ type: 'tool-call', id: 'c', name: 'ls', input: { a: 1 } }] },
    { role: 'tool', parts: [{ type: 'tool-result', callId: 'c', name: 'ls', text: 'a.txt' }] },
    {
      role: 'user',
      parts: [
        { type: 'image', mediaType: 'image/png', base64: 'AA==' },
        { type: 'text', text: 'And now?' },
      ],
    },
  ];
  const { text } = await ask(JSON.stringify, { messages, tools, settings: {} });
  expect(JSON.parse(text)).toMatchObject({
    prompt: 'And now?',
    images: ['data:image/png;base64,AA=='],
    tools,
    history: [
      { role: 'assistant', content: '', tool_calls: [{ name: 'ls', arguments: { a: 1 } }] },
      { role: 'tool', name: 'ls', content: 'a.txt' },
    ],
  });
});

test('a function may give tool calls and usage', async () => {
  const usage = { tokensIn: 7, tokensOut: 3, costUsd: 0.25 };
  expect(await ask(() => ({ toolCalls: [{ name: 'ls', arguments: { a: 1 } }], usage }))).toMatchObject({
    text: '',
    toolCalls: [{ name: 'ls', input: { a: 1 } }],
    usage: { tokensIn: 7, tokensOut: 3, estimated: false },
    costUsd: 0.25,
  });
});

test.each([
  [undefined, 'not a string'],
  [{ answer: '4' }, 'not a string'],
  [{ text: null }, 'no text and no tool call'],
  [{ text: '', tool_calls: [] }, 'the name is toolCalls'],
  [{ toolCalls: [{ name: 'ls', params: { a: 1 } }] }, 'no "arguments"'],
  [{ text: '4', usage: { costUsd: -1 } }, 'usage'],
])('the answer %j is a call that did not run', async (answer, words) => {
  await expect(ask(() => answer)).rejects.toThrow(words);
});

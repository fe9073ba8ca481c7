import { expect, test } from 'vitest';
import { splitThinking } from './think-tags.ts';

test.each([
  ['<think>a</think>\n\n4', '4', ['a']],
  ['\n<THINKING>a</THINKING>4', '4', ['a']],
  ['<think>a</think>4<think>b</think>', '4', ['a', 'b']],
  ['Sure. <think>a</think>4', 'Sure. 4', ['a']],
  ['<think>a</think>```json\n4\n```', '```json\n4\n```', ['a']],
  ['<think>a</think>"4"', '"4"', ['a']],
  ['<think>so {"answer": 3}, or', '', ['so {"answer": 3}, or']],
  ['so {"answer": 3}?\n</think>\n{"answer": 4}', '{"answer": 4}', ['so {"answer": 3}?\n']],
  ['<think>a <think> b</think>4', '4', ['a <think> b']],
  ['<think>a</think>{"answer": "</think>"}', '{"answer": "</think>"}', ['a']],
  ['<think>a</think>Open with <think> and wait.', 'Open with <think> and wait.', ['a']],
])('%j leaves %j', (content, text, thoughts) => {
  expect(splitThinking(content)).toEqual({ text, thoughts });
});

test.each([
  ' plain\n',
  '{"answer": "<think>"}',
  '{"answer": "</think>"}',
  '{"answer": "<think>a</think>"}',
  'Close it with `</think>`.',
  'The tag <think> opens it. {"answer": 4}',
])('%j is all reply', (content) => {
  expect(splitThinking(content)).toEqual({ text: content, thoughts: [] });
});

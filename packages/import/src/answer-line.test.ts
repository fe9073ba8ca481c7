import { expect, test } from 'vitest';
import { importPack } from './import-pack.ts';

const packOf = async (row, options = {}) => (await importPack([row], { theme: 'quiz', ...options })).pack;
const promptOf = async (question, options) => (await packOf({ question, answer: 25 }, options)).tasks[0].prompt;

test.each([
  'How many seats? Reply with just the number.',
  'Answer in one word: how many seats?',
  'Think step by step, and put your final answer within \\boxed{}.',
  'How many seats?\nOutput format: seats=N',
  'Your response must be valid JSON. How many seats?',
  'How many seats? End with "Total: N".',
])('%j gets no second format line', async (question) => {
  expect(await promptOf(question)).toBe(question);
});

test.each([
  'How many seats?',
  'Tom can answer only 5 calls a day. How many in 5 days?',
  'Give the number of seats in 5 cars.',
])('%j gets a format line, unless the system text has one', async (question) => {
  expect(await promptOf(question)).toContain('{"answer"');
  expect(await promptOf(question, { system: 'You count. Respond in plain text.' })).toBe(question);
});

test('labels are still listed where the prompt does not name them', async () => {
  const ask = async (question) =>
    (await packOf({ question, answer: 'late' }, { choices: ['late', 'lost'] })).tasks[0].prompt;
  expect(await ask('Reply with one word.')).toBe('Reply with one word.\n\nChoose one of: "late", "lost".');
  expect(await ask('Reply with one word: late or lost.')).toBe('Reply with one word: late or lost.');
});

test('verbatim adds nothing, and stops where the question would be incomplete', async () => {
  const verbatim = true;
  const pack = await packOf({ question: 'How many seats?', answer: 25 }, { verbatim });
  expect([pack.system, pack.tasks[0].prompt]).toEqual([undefined, 'How many seats?']);
  for (const more of [{ A: 'Oslo', B: 'Lima' }, { context: 'It is in Peru.' }]) {
    const row = { question: 'Which?', answer: 'B', ...more };
    await expect(packOf(row, { verbatim })).rejects.toThrow('--template');
    expect((await packOf(row, { verbatim, promptColumn: 'question' })).tasks[0].prompt).toBe('Which?');
  }
});

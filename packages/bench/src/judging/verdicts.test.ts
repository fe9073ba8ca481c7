import { expect, test } from 'vitest';
import { JUDGE_FORM, writeJudgePrompt } from './judge-prompt.ts';
import { readVerdict } from './verdicts.ts';

test.each([
  ['{"verdict": "correct"}', true],
  ['```json\n{"reason": "It is the correct one.", "verdict": "Incorrect"}\n```', false],
  ['**INCORRECT**', false],
  ['Correct.', true],
  ['{"verdict": "unsure"}', null],
  ['{"verdict": "partially correct"}', null],
  ['{"verdict": "correct"', null],
  ['{"verdict": "correct"} {"verdict": "incorrect"}', null],
  ['The candidate says {"verdict": "correct"}', null],
  ['PARTIALLY CORRECT', null],
  ["The candidate isn't correct.", null],
  ['Correct?', null],
  ['', null],
])('the reply %j is the verdict %s', (reply, verdict) => {
  expect(readVerdict(reply, JUDGE_FORM)).toBe(verdict);
});

test('the judge sees both ends of a long prompt and of a long reply', () => {
  const long = (start, end) => `${start} ${'and so on '.repeat(5000)}${end}`;
  const task = { id: 't', type: 'text', prompt: long('Read this.', 'Who won?'), expected: 'Ida' };
  const prompt = writeJudgePrompt(task, long('Let me see.', 'So Ida won.'));
  expect(prompt).toMatch(/Read this.*left out.*Who won.*Let me see.*left out.*So Ida won/s);
  expect(prompt.length).toBeLessThan(41_000);
});

test("the judge is told a key's tolerance", () => {
  const task = { id: 't', type: 'numeric', prompt: 'How far?', expected: 40, tolerance: { relative: 0.05 } };
  expect(writeJudgePrompt(task, 'About 41')).toContain('within 5% of the reference');
});

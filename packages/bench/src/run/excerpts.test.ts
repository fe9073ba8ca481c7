import { expect, test } from 'vitest';
import { excerptOf, excerptsWithin } from './excerpts.ts';

test('texts fit their budget, with the short ones whole and every cut counted', () => {
  const texts = Array.from({ length: 200 }, (_, index) => `start${'x'.repeat(index % 2 ? 5 : 3000)}end`);
  const excerpts = excerptsWithin(20_000);
  texts.forEach((text, index) => excerpts.set(index, text));

  const kept = texts.map((_, index) => excerpts.get(index));
  const cut = kept.filter((excerpt) => typeof excerpt !== 'string');
  const length = kept.map((excerpt) => (cut.includes(excerpt) ? excerpt.start + excerpt.end : excerpt)).join('').length;
  expect([cut.length, length > 14_000, length <= 20_000]).toEqual([100, true, true]);
  for (const { start, omitted, end } of cut) expect(start + 'x'.repeat(omitted) + end).toBe(texts[0]);
});

test('a cut never halves a character', () => {
  expect(excerptOf('🙂'.repeat(10), 6)).toEqual({ start: '🙂', omitted: 16, end: '🙂' });
});

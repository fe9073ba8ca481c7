import fc from 'fast-check';
import { expect, test } from 'vitest';
import { slugOf } from './slug.ts';

test.each([
  ['Year-End: Sums & More!', 'year_end_sums_more'],
  ['../../etc/passwd', 'etc_passwd'],
  ['?!', 'pack'],
  ['Größe à Paris', 'grosse_a_paris'],
  ['Привет мир', 'privet_mir'],
])('%s is %s', (theme, slug) => expect(slugOf(theme)).toBe(slug));

test('themes with nothing to transliterate still get names of their own', () => {
  const slugs = ['東京', '大阪', 'quiz 東京', 'quiz 大阪', '🙂', '🙃'].map(slugOf);
  expect(new Set(slugs).size).toBe(6);
  expect(slugs[2]).toMatch(/^quiz_/);
});

test('any theme gives a plain file name', () => {
  const themes = fc.string({ unit: 'binary', maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(themes, (theme) => /^[a-z0-9_]{1,220}$/.test(slugOf(theme))),
    { seed: 1 },
  );
});

import { expect, test } from 'vitest';
import { watchForDeadEnd } from './dead-end.ts';

function after(commits) {
  const watch = watchForDeadEnd(false);
  commits.forEach((commit) => watch.observe(commit));
  return watch.describe();
}
const failing = (count, detailOf = () => 'No module named shop') =>
  Array.from({ length: count }, (_, index) => ({ reason: 'gold-fails', detail: detailOf(index) }));

test('one cause that repeats ends the search, and different causes do not', () => {
  expect(after(failing(8))).toContain('No module named shop');
  expect([after(failing(7)), after(failing(20, (index) => `Error: ${index}`))]).toEqual([undefined, undefined]);
});

test('a commit whose tests pass shows that the environment works, even if it ends last', () => {
  expect(after([...failing(4), { reason: 'no-failing-test', detail: '' }, ...failing(8)])).toBeUndefined();
  expect(after([...failing(8), undefined])).toBeUndefined();
});

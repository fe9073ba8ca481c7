import { expect, test } from 'vitest';
import { jobsSharing, runJobs } from './jobs.ts';

test('a job starts when its own needs are done, not when its wave is', async () => {
  const order = [];
  let release;
  const slow = { run: () => new Promise((resolve) => (release = resolve)).then(() => void order.push('slow')) };
  const quick = { run: async () => void order.push('quick') };
  const afterQuick = { needs: [quick], run: async () => void (order.push('after quick'), release()) };
  const afterBoth = { needs: [slow, quick], run: async () => void order.push('after both') };
  await runJobs([afterBoth, slow, quick, afterQuick]);
  expect(order).toEqual(['quick', 'after quick', 'slow', 'after both']);
});

test('a failure blocks its dependants alone, and is thrown when the rest have ended', async () => {
  const ran = [];
  const broken = { run: () => Promise.reject(new Error('broken')) };
  const other = { run: () => new Promise((resolve) => setTimeout(resolve, 10)).then(() => void ran.push('other')) };
  await expect(
    runJobs([broken, { needs: [broken], run: async () => void ran.push('blocked') }, other]),
  ).rejects.toThrow('broken');
  expect(ran).toEqual(['other']);
});

test('jobs that share a line take each item once, and a slow item holds up no other', async () => {
  const done = [];
  let release;
  const slow = new Promise((resolve) => (release = resolve));
  const jobs = jobsSharing([0, 1, 2, 3], 2, async (item) => {
    if (item === 0) await slow;
    done.push(item);
    if (item === 3) release();
  });
  await runJobs(jobs);
  expect([jobs.length, done]).toEqual([2, [1, 2, 3, 0]]);
});

import { availableParallelism } from 'node:os';
import { SwarphError } from '@swarph/base';
import pLimit from 'p-limit';

const MOST_BY_DEFAULT = 8;
const MAX_CONCURRENCY = 256;

export function concurrencyOf({ concurrency }: { concurrency?: number }): number {
  if (concurrency === undefined) return Math.min(availableParallelism(), MOST_BY_DEFAULT);
  if (Number.isInteger(concurrency) && concurrency >= 1 && concurrency <= MAX_CONCURRENCY) return concurrency;
  throw new SwarphError(`--concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}.`);
}

/** Starts nothing new after a failure or an interruption, and leaves nothing running. Only a failure is thrown. */
export async function forEachAtOnce<Item>(
  items: readonly Item[],
  { concurrency, signal }: { concurrency: number; signal?: AbortSignal },
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  await pLimit(concurrency).map(items, async (item) => {
    try {
      if (!signal?.aborted && failures.length === 0) await work(item);
    } catch (error) {
      if (!signal?.aborted) failures.push(error);
    }
  });
  if (failures.length > 0) throw failures[0];
}

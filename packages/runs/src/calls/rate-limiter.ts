import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';

/** One backend's share of the concurrency. */
export interface RateLimiter {
  /** Holds a place for a whole call, waits between its retries included, so that an outage is not met with a flood. */
  admit<Result>(call: () => Promise<Result>): Promise<Result>;
  /** Runs one request when the backend's present limit and pause allow it. */
  send<Result>(request: () => Promise<Result>, halt: AbortSignal): Promise<Result>;
  /** Pauses every worker. Requests that were already out when the limit was met do not halve it again. */
  slowDown(waitMs: number, sentAt: number): void;
  noteSuccess(): void;
}

export function createRateLimiter(concurrency: number): RateLimiter {
  const calls = pLimit(concurrency);
  const requests = pLimit(concurrency);
  let pausedUntil = 0;
  let slowedAt = 0;
  let successes = 0;

  async function send<Result>(request: () => Promise<Result>, halt: AbortSignal): Promise<Result> {
    for (;;) {
      while (performance.now() < pausedUntil) await sleep(pausedUntil - performance.now(), undefined, { signal: halt });
      // A pause may have begun while this request was waiting; it then waits again, under the new limit.
      const sent = await requests(async () =>
        performance.now() < pausedUntil ? undefined : { result: await request() },
      );
      if (sent) return sent.result;
    }
  }

  return {
    admit: calls,
    send,
    slowDown(waitMs, sentAt) {
      pausedUntil = Math.max(pausedUntil, performance.now() + waitMs);
      if (sentAt < slowedAt) return;
      slowedAt = performance.now();
      successes = 0;
      requests.concurrency = Math.ceil(requests.concurrency / 2);
    },
    noteSuccess() {
      successes += 1;
      if (requests.concurrency === concurrency || successes < requests.concurrency) return;
      successes = 0;
      requests.concurrency += 1;
    },
  };
}

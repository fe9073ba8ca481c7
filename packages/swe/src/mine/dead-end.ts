// Tells when further commits are not worth trying, as the fault lies with the machine or the environment.
import type { Dropped } from './dropped.ts';

const MOST_ALIKE = 8;
const TESTS_FAILED = new Set<Dropped['reason']>(['gold-fails', 'no-results']);
/** These are only found once a test has passed with the fix. */
const TESTS_RAN = new Set<Dropped['reason']>(['no-statement', 'leak', 'no-failing-test']);

interface DeadEndWatch {
  /** Give it each commit that was tried, and no reason for one that was kept. */
  observe(dropped: Dropped | undefined): void;
  /** Why the search should stop, if it should. A commit that was under way may yet take that back. */
  describe(): string | undefined;
}

/** Once any test has passed, the environment is known to work, and a stretch of broken commits may end. */
export function watchForDeadEnd(hasInstances: boolean): DeadEndWatch {
  let isKnownToWork = hasInstances;
  let notRun: string[] = [];
  const countByCause = new Map<string, number>();
  return {
    observe(dropped) {
      if (!dropped || TESTS_RAN.has(dropped.reason)) [isKnownToWork, notRun] = [true, []];
      else if (dropped.reason === 'not-run') notRun.push(dropped.detail);
      else if (TESTS_FAILED.has(dropped.reason))
        countByCause.set(dropped.detail, (countByCause.get(dropped.detail) ?? 0) + 1);
    },
    describe() {
      if (notRun.length >= MOST_ALIKE)
        return `Stopped, as ${MOST_ALIKE} commits in a row could not be tried: ${notRun.at(-1)}`;
      const [cause] = [...countByCause].find(([, count]) => count >= MOST_ALIKE) ?? [];
      if (isKnownToWork || cause === undefined) return undefined;
      return (
        `Stopped, as the tests of ${MOST_ALIKE} commits failed alike, even with their fixes: ${cause}\n` +
        'Give --setup with what they need installed, or --test-command. The same command goes on with older commits.'
      );
    },
  };
}

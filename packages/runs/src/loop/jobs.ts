export interface Job {
  /** Jobs that must have succeeded first. */
  needs?: readonly Job[];
  run(): Promise<void>;
}

/**
 * Starts each job as soon as the jobs that it needs are done; a job limits its own concurrency. The dependants of a
 * failed job never start. Nothing is left running when this ends, and the first failure is then thrown.
 */
export async function runJobs(jobs: readonly Job[]): Promise<void> {
  const started = new Map<Job, Promise<void>>();

  function start(job: Job): Promise<void> {
    const running = started.get(job) ?? Promise.all((job.needs ?? []).map(start)).then(() => job.run());
    started.set(job, running);
    return running;
  }

  const failures: unknown[] = [];
  for (const job of jobs) start(job).catch((error: unknown) => failures.push(error));
  await Promise.allSettled(started.values());
  if (failures.length > 0) throw failures[0];
}

/** `width` jobs that each take the next item when free. Items wait as plain data, at a fraction of a promise's memory. */
export function jobsSharing<Item>(items: readonly Item[], width: number, work: (item: Item) => Promise<void>): Job[] {
  const line = items.values();
  async function run(): Promise<void> {
    for (const item of line) await work(item);
  }
  return Array.from({ length: Math.min(width, items.length) }, () => ({ run }));
}

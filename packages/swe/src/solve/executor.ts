import { type JournalEntry, createJournal, withLock } from '@swarph/runs';
import pLimit from 'p-limit';
import { gradeOf } from '../grade/grade.ts';
import { type Grade, gradePatch, openEnvironment } from '../grade/index.ts';
import type { Instance } from '../instances/index.ts';
import { doJob } from './jobs/do-job.ts';
import type { JobHost, JobResult, SolveJob } from './jobs/job.ts';
import type { Plan } from './plan.ts';

const DEFAULT_ATTEMPTS_AT_ONCE = 4;

/** What the scheduler gives a job. */
export interface JobLink extends Pick<JobHost, 'configuration' | 'onStatus' | 'earlier'> {
  keep: (entry: JournalEntry) => void;
}

/** Does a run's jobs, in this process or on a queue. */
export interface Executor {
  sandbox: string;
  /** Waits until the job with this journal may start. */
  admit<Result>(journal: string, work: () => Promise<Result>): Promise<Result>;
  solve(job: SolveJob, link: JobLink): Promise<JobResult>;
  grade(instance: Instance, patch: string): Promise<Grade>;
}

export async function openLocalExecutor({ run, options, instances, findModel }: Plan): Promise<Executor> {
  const { home, caller } = run;
  const { env = process.env, concurrency = DEFAULT_ATTEMPTS_AT_ONCE, signal } = options;
  const environment = await openEnvironment({ ...options, home, env }, instances);
  const [solving, grading] = [pLimit(concurrency), pLimit(concurrency)];
  const onBusy = (): void => run.warn('Another swarph is doing the same work. This one waits for its results.');
  return {
    sandbox: environment.sandbox.name,
    admit: (journal, work) => solving(() => withLock({ home, work: journal, signal, onBusy }, work)),
    solve: (job, { keep, ...link }) =>
      doJob(job, { ...link, caller, findModel, environment, journal: createJournal(link.earlier, keep) }),
    grade: (instance, patch) =>
      grading(() => gradePatch(environment, instance, patch)).catch((error: unknown) => {
        if (!signal?.aborted) throw error;
        return gradeOf(instance.instance_id, 'error', { error: 'Interrupted.' });
      }),
  };
}

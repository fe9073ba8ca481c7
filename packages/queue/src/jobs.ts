import { type Env, type OptionsOf, hostOptions, numberIn, z } from '@swarph/base';
import type { Model } from '@swarph/models';
import type { Caller, JournalEntry, Run } from '@swarph/runs';

/** What a worker must have to take a run's jobs. */
export interface WorkerRequirements {
  /** As the user wrote them, since only a worker knows the backends in its providers file. */
  models: string | null;
  sandbox: { hasImages: boolean } | null;
}

/** A job that this process has put on the queue. */
export interface QueuedJob {
  /** The same in every run of the same command, and free of colons. */
  id: string;
  kind: string;
  /** Plain JSON, as are the result, the status and the attachment. */
  data: unknown;
  /** A worker asks the run's caller before each request. The job does not start once `firstModel` is stopped. */
  modelCalls?: { run: Run; firstModel: Model };
  journal?: { earlier: readonly JournalEntry[]; keep(entry: JournalEntry): void };
  onStatus?(status: unknown): void;
  /** Something large, which is sent only to a worker that asks. */
  attachment?: () => Promise<unknown>;
}

/** The workers of one run. */
export interface Fleet {
  /** The run's models as workers know them. They cannot be called from here. */
  models: Model[];
  /** The names of the workers' sandboxes. */
  sandboxes(): string[];
  /** Tells this fleet's cached work from another's. */
  endpoint: string;
  /** A job that could not be done is a `NoReply`. */
  run<Result>(job: QueuedJob): Promise<Result>;
  /** Clears the run from Redis, unless it was cut short and can be attached to again. */
  close(isFinished: boolean): Promise<void>;
}

/** The worker's end of one job. */
export interface WorkerContext {
  caller: Pick<Caller, 'complete'>;
  findModel: (spec: unknown) => Model;
  earlier: readonly JournalEntry[];
  keep: (entry: JournalEntry) => void;
  onStatus(status: unknown): void;
  attachment(): Promise<unknown>;
  signal: AbortSignal;
}

/** The code for each kind of job. `data` comes from the network, and must be checked. */
export type JobHandlers = Record<string, (data: unknown, context: WorkerContext) => Promise<unknown>>;

export interface WorkerOptions {
  queue: string;
  /** Jobs at once. */
  concurrency?: number;
  /** In messages. The default is the host's name and the process id. */
  name?: string;
  providers?: string;
  /** Lets runs name agent programs, such as `claude`, which run outside the sandbox. */
  allowPrograms?: boolean;
  env: Env;
  /** Prepares for a run that needs a sandbox. A `SwarphError` turns the run down. */
  openSandbox(needs: NonNullable<WorkerRequirements['sandbox']>): Promise<{ name: string; handlers: JobHandlers }>;
  onNote: (message: string) => void;
}

export interface RunningWorker {
  /** Takes no more jobs, and ends when each that it holds is finished, or returned at its next request. */
  drain(): Promise<void>;
  /** Returns every job now. */
  abort(): void;
}

export const queueOptions = {
  ...hostOptions,
  /** A `redis://` or `rediss://` URL. Its workers do the jobs, with their own keys and sandboxes. */
  queue: z.string(),
  /** Seconds for which the run goes on waiting with no worker, or no Redis. */
  queueWait: numberIn('--queue-wait', { least: 1, most: 1_000_000 }),
  /** Seconds of silence after which a worker's jobs go to another. */
  stallTimeout: numberIn('--stall-timeout', { least: 1, most: 3600 }),
};

export type QueueOptions = OptionsOf<typeof queueOptions>;

export interface QueuedRun {
  /** Plain JSON that tells this command from others, so that it finds its jobs again. */
  identity: unknown;
  needs: WorkerRequirements;
}

// The front of the queue. BullMQ and its Redis client load only when a queue is named.
import { type Run, type RunOptions, type RunSpec, modelNamesIn, withRun } from '@swarph/runs';
import { endpointOf, parseAddress } from './address.ts';
import type { Fleet, QueueOptions, QueuedRun, RunningWorker, WorkerOptions, WorkerRequirements } from './jobs.ts';

const DEFAULT_CALLS_AT_ONCE = 256;

/** Does work with the fleet on the queue that the options name. */
export async function withFleet<Result>(
  run: QueuedRun,
  options: QueueOptions,
  work: (fleet: Fleet) => Promise<Result>,
): Promise<Result> {
  const { openFleet } = await import('./fleet.ts');
  const fleet = await openFleet(run, options);
  let isFinished = false;
  try {
    const result = await work(fleet);
    isFinished = true;
    return result;
  } finally {
    await fleet.close(isFinished);
  }
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  return (await import('./worker.ts')).startWorker(options);
}

/** Opens a run whose models are called by workers. An estimate asks none, and gets no fleet. */
export function withQueuedRun<Result>(
  plan: RunSpec & Pick<QueuedRun, 'identity'> & Pick<WorkerRequirements, 'sandbox'>,
  options: RunOptions & QueueOptions,
  work: (run: Run, fleet: Fleet | undefined) => Promise<Result>,
): Promise<Result> {
  // On a queue the limit is for the whole fleet, so its default is higher.
  const { queue = '', concurrency = DEFAULT_CALLS_AT_ONCE } = options;
  if (plan.isDryRun) {
    const remote = { endpoint: endpointOf(parseAddress(queue, {})) };
    return withRun({ ...plan, remote }, options, (run) => work(run, undefined));
  }
  const needs = { models: modelNamesIn(plan.models).join(',') || null, sandbox: plan.sandbox };
  return withFleet({ identity: plan.identity, needs }, options, (fleet) =>
    withRun({ ...plan, remote: fleet }, { ...options, concurrency }, (run) => work(run, fleet)),
  );
}

export type {
  QueueOptions,
  QueuedJob,
  JobHandlers,
  WorkerRequirements,
  RunningWorker,
  WorkerContext,
  WorkerOptions,
  Fleet,
} from './jobs.ts';
export { jobSettingsSchema, parseJob, completeOnWorker, refuseJob } from './call-job.ts';
export { queueOptions } from './jobs.ts';

import { SwarphError, counted, messageOf, quote } from '@swarph/base';
import { type Job, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { LimitFunction } from 'p-limit';
import { NoReply } from '@swarph/runs';
import { refuseJob } from './call-job.ts';
import { type RunSetup, prepareForRun } from './prepare-for-run.ts';
import type { WorkerOptions } from './jobs.ts';
import {
  type Addressed,
  type Notice,
  type Presence,
  QUEUE_NAME,
  type Report,
  type Statement,
  answersKey,
  beatMsOf,
  inboxKey,
  parseMessage,
  prefixOf,
  sweep,
} from './protocol.ts';
import { secondConnection } from './redis.ts';
import { type Claim, ClaimEnded, OtherModel, startClaim } from './claim.ts';

export interface WorkerResources {
  redis: Redis;
  name: string;
  /** Shared by all the runs that the worker serves. */
  slots: LimitFunction;
  options: WorkerOptions;
}

/** A worker's part in one run. */
export interface Service {
  /** Takes note of the run's latest notice, and of how many jobs it may fetch at once. */
  update(notice: Notice, share: number): void;
  isWorking(): boolean;
  /** Takes no more jobs, and ends when those that it holds are finished or returned. */
  leave(): Promise<void>;
  abort(): void;
}

export function serve(run: string, first: Notice, { redis, name, slots, options }: WorkerResources): Service {
  const id = crypto.randomUUID();
  const claims = new Map<string, Claim>();
  const say = (message: string): void => options.onNote(`Run ${run.slice(0, 8)}: ${message}`);
  let { session } = first;
  let standing: Pick<Presence, 'offer' | 'refusal'> | undefined;
  let consumer: { worker: Worker; reader: Redis; timer: NodeJS.Timeout } | undefined;
  let leaving: Promise<void> | undefined;
  let jobsDone = 0;

  async function post(message: Report | Presence): Promise<void> {
    await redis.xadd(inboxKey(run), '*', 'json', JSON.stringify(message)).catch((error: unknown) => {
      if (redis.status !== 'end') say(`Redis refused a report: ${messageOf(error)}`);
    });
  }

  function announce(): void {
    if (standing && !leaving) void post({ type: 'presence', session, worker: id, name, ...standing });
  }

  function refuse(refusal: string): void {
    if (standing?.refusal) return;
    standing = { refusal };
    say(`this worker cannot take it: ${refusal}`);
    void consumer?.worker.pause(true);
  }

  async function outcomeOf(job: Job, claim: Claim, { models, handlers }: RunSetup): Promise<Statement> {
    try {
      const context = await claim.begin(models, name);
      if (!Object.hasOwn(handlers, job.name)) refuseJob(`there is no kind of job ${quote(job.name)} in this run.`);
      const result = await handlers[job.name]!(job.data, context);
      return claim.signal.aborted ? { type: 'returned' } : { type: 'done', result };
    } catch (error) {
      if (error instanceof OtherModel)
        refuse("it reads the run's models otherwise than the first worker did. Compare their providers files.");
      if (error instanceof OtherModel || error instanceof ClaimEnded || claim.signal.aborted)
        return { type: 'returned' };
      if (error instanceof NoReply) return { type: 'failed', message: error.message };
      const message = `${error instanceof SwarphError ? '' : 'an unexpected fault: '}${messageOf(error)}`;
      say(message);
      return { type: 'failed', message: `on worker ${name}: ${message}` };
    }
  }

  async function claimJob(job: Job, setup: RunSetup): Promise<Statement['type']> {
    if (leaving) return 'returned';
    const claim = startClaim(job.id!, id, post);
    claims.set(claim.id, claim);
    const outcome = await outcomeOf(job, claim, setup);
    claims.delete(claim.id);
    await claim.tell(outcome);
    if (outcome.type === 'done') jobsDone += 1;
    return outcome.type;
  }

  function consume(setup: RunSetup): void {
    const { stallMs } = first;
    const process = async (job: Job, token?: string): Promise<void> => {
      const ending = await slots(() => claimJob(job, setup));
      // A job that the submitter told us to drop is finished, or is another worker's.
      if (ending !== 'returned' || !(leaving || standing?.refusal)) return;
      await job.moveToWait(token);
      throw new WaitingError();
    };
    const worker = new Worker(QUEUE_NAME, process, {
      connection: redis,
      prefix: prefixOf(run),
      concurrency: slots.concurrency,
      lockDuration: Math.ceil(stallMs),
      stalledInterval: Math.ceil(stallMs / 2),
      runRetryDelay: beatMsOf(stallMs),
      // The submitter decides when a job has killed enough workers: it knows which jobs had begun.
      maxStalledCount: 100,
    }).on('error', () => {});

    let beats = 0;
    const timer = setInterval(() => {
      const shouldAskAgain = ++beats % 10 === 0;
      if (redis.status === 'ready') claims.forEach((claim) => claim.beat(shouldAskAgain));
    }, beatMsOf(stallMs));
    consumer = { worker, timer, reader: secondConnection(redis) };
    void readAnswers(consumer.reader);
  }

  /** Ends when the connection is closed. */
  async function readAnswers(reader: Redis): Promise<void> {
    try {
      for (;;) {
        const answer = parseMessage<Addressed>((await reader.blpop(answersKey(run, id), 5))?.[1]);
        if (answer) claims.get(answer.claim)?.record(answer);
      }
    } catch (error) {
      if (!leaving) refuse(`it cannot read from Redis: ${messageOf(error)}`);
    }
  }

  async function leave(): Promise<void> {
    claims.forEach((claim) => claim.windDown());
    await consumer?.worker.close();
    clearInterval(consumer?.timer);
    consumer?.reader.disconnect();
    await sweep(redis, run);
    if (consumer) say(`left it, after ${counted(jobsDone, 'job')}.`);
  }

  prepareForRun(first, options)
    .then((setup) => {
      if (leaving) return;
      standing = { offer: setup.offer };
      consume(setup);
      say('joined it.');
    })
    .catch((error: unknown) => refuse(messageOf(error)))
    .finally(announce);

  return {
    update(notice, share) {
      // A new submitter has not heard the questions that are open.
      if (notice.session !== session) claims.forEach((claim) => claim.beat(true));
      ({ session } = notice);
      if (consumer) consumer.worker.concurrency = share;
      announce();
    },
    isWorking: () => standing?.refusal === undefined,
    leave: () => (leaving ??= leave().catch(() => {})),
    abort: () => claims.forEach((claim) => claim.abort()),
  };
}

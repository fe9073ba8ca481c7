import { hostname } from 'node:os';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { SwarphError, VERSION, checkOptions, hashOf, swarphHome } from '@swarph/base';
import type { Model } from '@swarph/models';
import { Queue } from 'bullmq';
import { NoReply } from '@swarph/runs';
import { endpointOf, parseAddress } from './address.ts';
import { createJobTrackers } from './job-trackers.ts';
import { type Fleet, type QueueOptions, type QueuedJob, type QueuedRun, queueOptions } from './jobs.ts';
import { claimRun, clearAbandonedRuns, clearRun, renewNotice } from './lease.ts';
import {
  type Addressed,
  FORMAT_VERSION,
  type Notice,
  type Offer,
  type Presence,
  QUEUE_NAME,
  type Report,
  answersKey,
  beatMsOf,
  inboxKey,
  noticeKey,
  parseMessage,
  prefixOf,
} from './protocol.ts';
import { connectRedis, faultOf, secondConnection } from './redis.ts';
import { createWorkerList } from './worker-list.ts';

const DEFAULT_WAIT_SECONDS = 120;
const DEFAULT_STALL_SECONDS = 30;
/** Workers look for runs once a second. */
const QUIET_WAIT_MS = 3000;
/** A cut link closes no connection, so it shows only as a command that gets no answer. */
const UNANSWERED_MS = 3000;
const LONGEST_CLEARING_MS = 30_000;

/** Announces a run, and waits for the first worker that can take it. */
export async function openFleet({ identity, needs }: QueuedRun, options: QueueOptions): Promise<Fleet> {
  const { env = process.env, signal, queueWait = DEFAULT_WAIT_SECONDS, stallTimeout = DEFAULT_STALL_SECONDS } = options;
  checkOptions(queueOptions, options);
  const address = parseAddress(options.queue ?? '', env);
  const onWarning = withoutRepeats(options.onWarning);
  const run = hashOf(JSON.stringify([FORMAT_VERSION, VERSION, hostname(), await swarphHome(env), identity, needs]));
  const stallMs = stallTimeout * 1000;
  const beatMs = beatMsOf(stallMs);
  const notice: Notice = {
    version: FORMAT_VERSION,
    swarph: VERSION,
    session: crypto.randomUUID(),
    beat: 0,
    stallMs,
    needs,
  };

  const redis = await connectRedis(address, (message) => options.onWarning?.(message));
  const reader = secondConnection(redis);
  const queue = new Queue(QUEUE_NAME, {
    connection: redis,
    prefix: prefixOf(run),
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  }).on('error', () => {});
  const workers = createWorkerList(address.shown, onWarning);
  const models: Model[] = [];
  const trackers = createJobTrackers({
    onWarning,

    answer({ worker, claim, serial }, answer) {
      const addressed: Addressed = { ...answer, claim, serial };
      redis.rpush(answersKey(run, worker), JSON.stringify(addressed)).catch(onRedisFault);
    },
  });

  const ending = new AbortController();
  const ended = new Promise<never>((_, reject) =>
    ending.signal.addEventListener('abort', () => reject(ending.signal.reason)),
  );
  ended.catch((cause: unknown) => trackers.failAll(cause));
  const stop = (cause: string): void => ending.abort(new NoReply(cause));
  const interrupt = (): void => stop('Interrupted.');
  let holdsWork = true;
  let isOurs = false;
  /** When the beat that is waiting for Redis began. */
  let beatingSince: number | undefined;
  const isRedisUp = (): boolean =>
    redis.status === 'ready' && (beatingSince === undefined || performance.now() - beatingSince < UNANSWERED_MS);

  function onRedisFault(error: unknown): void {
    stop(`Redis at ${address.shown} refused a command: ${faultOf(error, address)}.`);
  }

  function enqueue(jobs: readonly QueuedJob[]): Promise<unknown> {
    return queue.addBulk(jobs.map(({ id, kind, data }) => ({ name: kind, data, opts: { jobId: id } })));
  }

  async function readReports(): Promise<void> {
    const dealtWith: string[] = [];
    for (let cursor = '0'; !ending.signal.aborted;) {
      const streams = await reader.xread('COUNT', 500, 'BLOCK', Math.ceil(beatMs), 'STREAMS', inboxKey(run), cursor);
      if (ending.signal.aborted) return;
      for (const [id, [, text]] of streams?.[0]?.[1] ?? []) {
        cursor = id;
        const message = parseMessage<Presence | Report>(text);
        const discard = (): void => void dealtWith.push(id);
        if (message?.type === 'presence' && message.session === notice.session) workers.record(message);
        if (message && message.type !== 'presence') trackers.deliver({ report: message, discard });
        else discard();
      }
      // Lets results reach the disk before they leave Redis.
      const ids = dealtWith.splice(0);
      await nextTurn();
      if (ids.length > 0) await redis.xdel(inboxKey(run), ...ids);
    }
  }

  /**
   * Silence is counted in beats, which wait for Redis, so that an outage is not taken for the death of every worker.
   */
  async function keepBeating(): Promise<void> {
    while (!ending.signal.aborted) {
      notice.beat += 1;
      beatingSince = performance.now();
      isOurs = await renewNotice(redis, run, notice);
      if (!isOurs) return stop('The same command was started again, and has taken this run over.');
      trackers.beat(stallMs / beatMs);
      // Makes up for jobs that Redis lost, or that a worker was told to drop. BullMQ ignores those that it has.
      if ((await queue.getWaitingCount()) === 0 && !ending.signal.aborted) await enqueue(trackers.unattended());
      beatingSince = undefined;
      await sleep(beatMs, undefined, { signal: ending.signal });
    }
  }

  const watch = setInterval(() => {
    const waitedMs = performance.now() - workers.lastOfferAt();
    const isUp = isRedisUp();
    if (waitedMs > queueWait * 1000) {
      const lack = isUp ? `No worker at ${address.shown} could take this run` : `Redis at ${address.shown} was away`;
      stop(`${lack} for ${queueWait} s (--queue-wait).${isUp ? ` ${workers.describeMissing()}` : ''}`);
    } else if (isUp && waitedMs > QUIET_WAIT_MS) {
      onWarning(
        `Waiting up to ${queueWait} s for a worker at ${address.shown}. \`swarph worker --queue ${address.shown}\` starts one.`,
      );
    }
  }, beatMs);

  async function close(isFinished: boolean): Promise<void> {
    const isWorthKeeping = holdsWork && (!isFinished || ending.signal.aborted);
    stop('The run has ended.');
    clearInterval(watch);
    signal?.removeEventListener('abort', interrupt);
    reader.disconnect();
    if (isOurs && isRedisUp()) {
      const leaving = isWorthKeeping ? redis.del(noticeKey(run)) : clearRun(redis, run);
      await Promise.race([leaving, sleep(LONGEST_CLEARING_MS, undefined, { ref: false })]).catch(() => {});
    }
    redis.disconnect();
  }

  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();
  try {
    await Promise.race([clearAbandonedRuns(redis), ended]);
    holdsWork = await Promise.race([claimRun(redis, run), ended]);
    if (holdsWork) onWarning('Attached to the unfinished run of the same command.');
    for (const loop of [readReports, keepBeating]) loop().catch(onRedisFault);
    const offer = await Promise.race([workers.firstOffer, ended]);
    models.push(...offer.models.map((model) => describeRemoteModel(model, endpointOf(address))));
  } catch (error) {
    await close(false);
    if (error instanceof SwarphError) throw error;
    throw new SwarphError(
      error instanceof NoReply ? error.message : `Redis at ${address.shown}: ${faultOf(error, address)}.`,
    );
  }

  return {
    models,
    sandboxes: workers.sandboxes,
    endpoint: endpointOf(address),
    close,
    async run<Result>(job: QueuedJob) {
      ending.signal.throwIfAborted();
      holdsWork = true;
      const result = trackers.open(job);
      enqueue([job]).catch(onRedisFault);
      return result as Promise<Result>;
    },
  };
}

function describeRemoteModel(offered: Offer['models'][number], endpoint: string): Model {
  return { ...offered, endpoint, complete: () => Promise.reject(new Error('only a worker can call this model')) };
}

function withoutRepeats(onWarning: QueueOptions['onWarning']): (message: string) => void {
  const saidAt = new Map<string, number>();
  return (message) => {
    if (performance.now() - (saidAt.get(message) ?? -Infinity) < 10 * 60_000) return;
    saidAt.set(message, performance.now());
    onWarning?.(message);
  };
}

// BullMQ hands out jobs, locks them, and queues a stalled one again. Beside it, workers report to the submitter through
// a stream, and get answers through lists. BullMQ's events cannot carry these: they go one way, and are trimmed unread.
// Nor can its stalled events say that a worker died. A lock also expires while Redis is away, and a request that is
// still out would then be paid for twice. So the submitter counts silence itself, and only while Redis answers.
import type { FaultKind, Model } from '@swarph/models';
import type { Redis } from 'ioredis';
import type { Account, Bill, JournalEntry, RequestCap, RequestSize, Waste } from '@swarph/runs';
import type { WorkerRequirements } from './jobs.ts';

/** Raise it when anything here changes. A notice's first three fields, and a refusal, must keep their form. */
export const FORMAT_VERSION = 2;

/** The unfinished runs, each with the time at which its submitter was last seen. */
export const RUNS = 'swarph:runs';
export const QUEUE_NAME = 'jobs';

export const prefixOf = (run: string): string => `swarph:run:${run}`;
export const noticeKey = (run: string): string => `${prefixOf(run)}:notice`;
export const inboxKey = (run: string): string => `${prefixOf(run)}:inbox`;
export const answersKey = (run: string, worker: string): string => `${prefixOf(run)}:answers:${worker}`;

/** How often each side shows that it is alive. */
export const beatMsOf = (stallMs: number): number => Math.min(1000, stallMs / 10);

/** A run's call for workers. It expires when the submitter is gone. */
export interface Notice {
  version: number;
  swarph: string;
  /** One process of the submitter. */
  session: string;
  beat: number;
  stallMs: number;
  needs: WorkerRequirements;
}

export interface Offer {
  models: Pick<Model, 'spec' | 'price' | 'program' | 'maxOutputTokens' | 'isUncached' | 'ignoresSystem'>[];
  sandbox: string | null;
}

/** Sent at each beat, for as long as a worker sees the notice. */
export interface Presence {
  type: 'presence';
  session: string;
  worker: string;
  name: string;
  offer?: Offer;
  refusal?: string;
}

export interface Fault {
  kind: FaultKind;
  message: string;
  retryAfterMs?: number;
  resetAt?: number;
  mayBeBilled: boolean;
  costUsd?: number;
}

export interface Request {
  type: 'request';
  label: string;
  account: Account;
  size: RequestSize;
  cap?: RequestCap;
  /** What became of the last try. */
  fault?: Fault | { cut: Bill };
}

/** The worker waits for the answer, and asks again if none comes. */
export type Question = { type: 'begin' } | { type: 'attachment' } | Request;

/** These stay in Redis until a submitter has dealt with them. */
export type Statement =
  | { type: 'heartbeat'; status: unknown }
  | { type: 'bill'; label: string; account: Account; bill: Bill }
  | { type: 'step'; entry: JournalEntry }
  | { type: 'done'; result: unknown }
  | { type: 'failed'; message: string }
  | { type: 'returned' };

/** A claim is one worker's time with one job. `serial` rises within it, so that a repeat is known for one. */
export type Report = (Question | Statement) & { worker: string; job: string; claim: string; serial: number };

export type Answer =
  | { type: 'granted'; value: unknown }
  | { type: 'refused'; message: string; isTooLong: boolean; overCap?: Waste }
  | { type: 'drop' };

export type Addressed = Answer & Pick<Report, 'claim' | 'serial'>;

export const isQuestion = ({ type }: Report): boolean => ['begin', 'attachment', 'request'].includes(type);

export function parseMessage<Value>(text: string | null | undefined): Value | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return typeof value === 'object' && value !== null ? (value as Value) : undefined;
  } catch {
    return undefined;
  }
}

const DELETE_IF_UNLISTED = `if not redis.call('ZSCORE', KEYS[1], ARGV[1]) then redis.call('UNLINK', unpack(KEYS, 2)) end`;

/** Deletes every key of a run that is no longer listed, BullMQ's too. Whoever leaves the run last leaves nothing. */
export async function sweep(redis: Redis, run: string): Promise<void> {
  for await (const keys of redis.scanStream({ match: `${prefixOf(run)}:*`, count: 1000 }) as AsyncIterable<string[]>) {
    if (keys.length > 0) await redis.eval(DELETE_IF_UNLISTED, keys.length + 1, RUNS, ...keys, run);
  }
}

import { SwarphError, shorten, z } from '@swarph/base';
import type { JsonValue } from '@swarph/engine';
import { type Chat, isMessageList, readChat } from '../chat.ts';
import { RowError } from '../diagnostics.ts';

export const MAX_LOG_MEGABYTES = 500;

/** One call that another harness made, and what it made of the reply. */
export interface Sample {
  id: string;
  /** The same for the same question in any log, whatever its id, wording or order of options there. */
  question: string;
  model: string;
  repeat: number;
  /** Undefined where what was sent is more than text. */
  chat: Chat | undefined;
  /** Any of these is right. There are none if the log has no key. */
  answers: JsonValue[];
  /** The letters of a multiple-choice question. */
  letters?: string[];
  reply: string;
  /** Why the reply says nothing of the model. */
  outage?: string;
  scorer: string;
  /** The scorer compares the reply with the key, which our engine can do too. */
  isFollowed: boolean;
  /** As the harness gave it, on any scale. */
  score: number | null;
  /** By name, every score that the sample has, and every part of one that is an object. */
  parts?: Record<string, number>;
  /** The score, if it is credit where 1 is right. Once logs are joined, it is from 0 to 1. */
  verdict: number | null;
  truncated?: boolean;
  tokens_in?: number | null;
  tokens_out?: number | null;
  cost_usd?: number | null;
  latency_s?: number | null;
}

/** What a log says of its own results. */
export interface StatedFigures {
  stated?: Record<string, number>;
  /** The one of those figures that sums up the samples' `score`. */
  headline?: number;
}

/** One model's run on one dataset. */
export interface LoggedRun extends StatedFigures {
  isUnfinished?: boolean;
  tasksPlanned?: number;
  /** The benchmark of which the dataset is a subtask. */
  group?: StatedFigures & { name: string };
}

export interface Log extends LoggedRun {
  file: string;
  harness: 'Inspect' | 'lm-evaluation-harness' | 'promptfoo';
  dataset: string;
  samples: Sample[];
  notes: string[];
  /** Tells two runs of one model apart, if the file's name should not. */
  runName?: string;
}

export const EMPTY_REPLY = 'the reply was empty, and had no tokens';

/** A provider that stops with one of these has withheld the reply, or could not take the prompt. */
export function describeRefusal(stopReason: string | null | undefined): string | undefined {
  const isRefusal = stopReason === 'content_filter' || stopReason === 'model_length';
  return isRefusal ? `the provider refused (${stopReason})` : undefined;
}

export function parsePart<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  where: string,
): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const field = shorten(z.core.toDotPath(error.issues[0]!.path), 100) || 'its shape';
  throw new SwarphError(
    `${where}: ${field} is not as this harness writes it. The log is damaged, or of a version that swarph cannot read.`,
  );
}

/** Reads a list of messages, or a text that may hold one as JSON. */
export function readPrompt(sent: unknown): Chat | undefined {
  try {
    const messages: unknown = typeof sent === 'string' && /^\s*\[\s*\{/.test(sent) ? JSON.parse(sent) : sent;
    if (isMessageList(messages)) return readChat(messages);
  } catch (error) {
    if (error instanceof RowError) return undefined;
    if (!(error instanceof SyntaxError)) throw error;
  }
  return typeof sent === 'string' && sent.trim() ? { system: '', history: [], prompt: sent } : undefined;
}

export function asScore(score: unknown): number | null {
  const value = typeof score === 'boolean' ? Number(score) : score;
  return typeof value === 'number' && Number.isFinite(value) ? value : null;
}

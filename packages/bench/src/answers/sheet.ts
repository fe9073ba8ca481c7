import { type Task, classOf, meanOf } from '@swarph/engine';
import type { ModelSpec } from '@swarph/models';
import { type JudgedModel, type JudgedReply, type NearMiss, judgeReply } from '@swarph/packs';
import type { Reply, StoredSettings } from '@swarph/runs';

/** One call, judged. The reply itself stays in the ledger. */
export interface DetailRow {
  task_id: string;
  repeat: number;
  cls: string;
  weight: number;
  group?: string;
  /** Null when the call got no reply. */
  distance: number | null;
  parse_ok: boolean;
  /** The answer that was found in the reply, shortened. */
  answer: string | null;
  /** The reply is right but for its form. The distance stands. */
  near_miss: NearMiss | null;
  truncated: boolean;
  tokens_in: number | null;
  tokens_thought: number | null;
  tokens_out: number | null;
  latency_s: number | null;
  cost_usd: number | null;
  estimated: boolean;
  error: string | null;
}

/** One model's answers to a list of tasks. */
export interface Sheet {
  spec: ModelSpec;
  /** Null where recorded replies do not say. */
  settings: StoredSettings | null;
  /** By task, then by repeat. */
  rows: DetailRow[][];
}

/** Gets a reply's text, which its row does not keep. */
export type OnReply = (row: DetailRow, text: string) => void;

export function answeredRow(task: Task, reply: Reply): DetailRow {
  const { truncated, tokens_in, tokens_thought, tokens_out, latency_s, cost_usd, estimated } = reply;
  const facts = { truncated, tokens_in, tokens_thought, tokens_out, latency_s, cost_usd, estimated, error: null };
  // Node 20 is slow at spreading, which shows in a cached run.
  return Object.assign(headOf(task, reply.repeat), judgeReply(task, reply.reply), facts);
}

export function unansweredRow(task: Task, repeat: number, error: string): DetailRow {
  const unscored = { distance: null, parse_ok: false, answer: null, near_miss: null, truncated: false };
  const unknown = { tokens_in: null, tokens_thought: null, tokens_out: null, latency_s: null, cost_usd: null };
  return { ...headOf(task, repeat), ...unscored, ...unknown, estimated: false, error };
}

function headOf(task: Task, repeat: number): Pick<DetailRow, 'task_id' | 'repeat' | 'cls' | 'weight' | 'group'> {
  const group = task.meta?.group;
  const head = { task_id: task.id, repeat, cls: classOf(task), weight: task.weight ?? 1 };
  return group === undefined ? head : { ...head, group: String(group) };
}

export function isAnswered(row: DetailRow): row is DetailRow & JudgedReply {
  return row.distance !== null;
}

export function isComplete({ rows }: Sheet): boolean {
  return rows.every((repeats) => repeats.every(isAnswered));
}

/** By task: the distances of its answered repeats. */
export function distancesOf({ rows }: Pick<Sheet, 'rows'>): number[][] {
  return rows.map((repeats) => repeats.filter(isAnswered).map(({ distance }) => distance));
}

export function meanDistancesOf(sheet: Sheet): { label: string; distances: number[] } {
  return { label: sheet.spec.label, distances: distancesOf(sheet).map(meanOf) };
}

export function judgedModelOf({ spec, rows }: Sheet): JudgedModel {
  return { label: spec.label, replies: rows.map((repeats) => repeats.filter(isAnswered)) };
}

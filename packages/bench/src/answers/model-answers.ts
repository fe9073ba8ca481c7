import { amount, count, described, fraction, z } from '@swarph/base';
import { CALL_FAULTS, type ModelDistances, type Task, classOf, meanOf } from '@swarph/engine';
import type { ModelSpec } from '@swarph/models';
import { type ScoredModel, scoreToKeep } from '@swarph/packs';
import { type Reply, type StoredSettings, recordedToolCallsSchema } from '@swarph/runs';

export const detailRowSchema = z.object({
  task_id: z.string(),
  repeat: count,
  cls: z.string(),
  weight: z.number().check(z.positive()),
  group: z.optional(z.string()),
  unit: described('Tasks that share it count as one in intervals and tests.', z.optional(z.string())),
  correct: described('Null if the reply is unsure, with no reply, and in a run of engine 1.', z.nullable(z.boolean())),
  distance: described('Null if the reply is unsure, and with no reply.', z.nullable(fraction)),
  reason: described('Why the reply is unsure.', z.optional(z.string())),
  by_judge: described('The judge decided it, and not the rules.', z.optional(z.boolean())),
  parse_ok: described('An answer was read.', z.boolean()),
  answer: described('The answer that was read, shortened.', z.nullable(z.string())),
  wrong_paths: described(
    'For `json` and `tool_call`: what is wrong, missing or extra.',
    z.optional(z.array(z.string())),
  ),
  tool_calls: described(
    'The calls that a reply made, where tools were offered or expected.',
    z.optional(recordedToolCallsSchema),
  ),
  call_fault: described('Why a reply to a `tool_call` task is wrong.', z.optional(z.enum(CALL_FAULTS))),
  checks: described(
    'For `checks`. Null is unsure.',
    z.optional(z.array(z.object({ name: z.string(), passed: z.nullable(z.boolean()) }))),
  ),
  format_kept: z.nullable(z.boolean()),
  truncated: z.boolean(),
  tokens_in: z.nullable(amount),
  tokens_thought: z.nullable(amount),
  tokens_out: z.nullable(amount),
  latency_s: z.nullable(amount),
  cost_usd: z.nullable(amount),
  estimated: z.boolean(),
  error: described('Why the call got no reply.', z.nullable(z.string())),
});

/** One call, scored. The reply itself stays in the ledger. */
export type DetailRow = z.infer<typeof detailRowSchema>;

/** One model's answers to a list of tasks. */
export interface ModelAnswers {
  spec: ModelSpec;
  /** Null where recorded replies do not say. */
  settings: StoredSettings | null;
  /** Its own system text, in place of the pack's. */
  system?: string;
  /** What each prompt was put into. */
  template?: string;
  answeredBy?: string;
  /** By task, then by repeat. A task that it was not asked has none. */
  rows: DetailRow[][];
}

/** Gets a reply's text, which its row does not keep, and the model's own system text if it has one. */
export type OnReply = (row: DetailRow, text: string, system?: string) => void;

export function answeredRow(task: Task, reply: Reply): DetailRow {
  const { truncated, tokens_in, tokens_thought, tokens_out, latency_s, cost_usd, estimated } = reply;
  const facts = { truncated, tokens_in, tokens_thought, tokens_out, latency_s, cost_usd, estimated, error: null };
  const { reply: text, tool_calls: toolCalls = [], malformed_call: hasMalformedCall } = reply;
  const { reason, ...score } = scoreToKeep(task, { text, toolCalls, hasMalformedCall, isTruncated: truncated });
  const calls = (task.tools || score.call_fault || toolCalls.length > 0) && { tool_calls: toolCalls };
  // Node 20 is slow at spreading, which shows in a cached run.
  return Object.assign(headOf(task, reply.repeat), score, score.correct === null && { reason }, calls, facts);
}

export function unansweredRow(task: Task, repeat: number, error: string): DetailRow {
  const unscored = {
    correct: null,
    distance: null,
    parse_ok: false,
    format_kept: null,
    answer: null,
    truncated: false,
  };
  const unknown = { tokens_in: null, tokens_thought: null, tokens_out: null, latency_s: null, cost_usd: null };
  return { ...headOf(task, repeat), ...unscored, ...unknown, estimated: false, error };
}

function headOf(task: Task, repeat: number): Pick<DetailRow, 'task_id' | 'repeat' | 'cls' | 'weight' | 'group'> {
  const group = task.meta?.group;
  const head = { task_id: task.id, repeat, cls: classOf(task), weight: task.weight ?? 1 };
  return group === undefined ? head : { ...head, group: String(group) };
}

export function isAnswered(row: DetailRow): boolean {
  return row.error === null;
}

/** The call got a reply, and neither rules nor a judge decided on it. */
export function isUnsure(row: DetailRow): boolean {
  return isAnswered(row) && row.distance === null;
}

/** Under partial credit a wrong reply may have a distance of 0. A row of engine 1 has only its distance. */
export function isWrong({ correct, distance }: DetailRow): boolean {
  return correct === false || (distance ?? 0) > 0;
}

export function isComplete({ rows }: ModelAnswers): boolean {
  return rows.every((repeats) => repeats.every(isAnswered));
}

/** The distance that an unsure reply is given. */
export const IF_WRONG = 1;
export const IF_RIGHT = 0;
export type Counting = typeof IF_WRONG | typeof IF_RIGHT;

/** The distances of one task's replies. */
export function distancesOf(repeats: readonly DetailRow[], counting: Counting): number[] {
  return repeats.filter(isAnswered).map(({ distance }) => distance ?? counting);
}

/** Every task of `rows` must have a reply. */
export function meanDistancesOf({ spec, rows }: Pick<ModelAnswers, 'spec' | 'rows'>): Required<ModelDistances> {
  const meansWith = (counting: Counting): number[] => rows.map((repeats) => meanOf(distancesOf(repeats, counting)));
  return { label: spec.label, distances: meansWith(IF_WRONG), distancesIfRight: meansWith(IF_RIGHT) };
}

export function scoredModelOf({ spec, rows }: ModelAnswers): ScoredModel {
  return { label: spec.label, replies: rows.map((repeats) => repeats.filter(isAnswered)) };
}

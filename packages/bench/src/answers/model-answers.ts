import { amount, count, described, fraction, z } from '@swarph/base';
import { type Task, classOf, meanOf, needsJudge } from '@swarph/engine';
import type { ModelSpec } from '@swarph/models';
import { type DecidedScore, type ScoredModel, scoreToKeep } from '@swarph/packs';
import type { Reply, StoredSettings } from '@swarph/runs';

export const detailRowSchema = z.object({
  task_id: z.string(),
  repeat: count,
  cls: z.string(),
  weight: z.number().check(z.positive()),
  group: z.optional(z.string()),
  correct: described(
    'Null with no reply, where nothing could judge it, and in a run of engine 1.',
    z.nullable(z.boolean()),
  ),
  distance: described('Null with no reply, and where nothing could judge it.', z.nullable(fraction)),
  by_judge: described('The judge decided it, and not the rules.', z.optional(z.boolean())),
  parse_ok: described('An answer was read.', z.boolean()),
  answer: described('The answer that was read, shortened.', z.nullable(z.string())),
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
  answeredBy?: string;
  /** By task, then by repeat. A task that it was not asked has none. */
  rows: DetailRow[][];
}

/** Gets a reply's text, which its row does not keep. */
export type OnReply = (row: DetailRow, text: string) => void;

export function answeredRow(task: Task, reply: Reply): DetailRow {
  const { truncated, tokens_in, tokens_thought, tokens_out, latency_s, cost_usd, estimated } = reply;
  const facts = { truncated, tokens_in, tokens_thought, tokens_out, latency_s, cost_usd, estimated, error: null };
  // Node 20 is slow at spreading, which shows in a cached run.
  return Object.assign(headOf(task, reply.repeat), scoreToKeep(task, reply.reply), facts);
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

/** The call got a reply, and rules or a judge decided on it. */
export function isScored(row: DetailRow): row is DetailRow & DecidedScore {
  return row.distance !== null;
}

export function isComplete({ rows }: ModelAnswers): boolean {
  return rows.every((repeats) => repeats.every(isAnswered));
}

/** By task: the distances of its scored repeats. */
export function distancesOf({ rows }: Pick<ModelAnswers, 'rows'>): number[][] {
  return rows.map((repeats) => repeats.filter(isScored).map(({ distance }) => distance));
}

export function meanDistancesOf(answers: ModelAnswers): { label: string; distances: number[] } {
  return { label: answers.spec.label, distances: distancesOf(answers).map(meanOf) };
}

export function scoredModelOf({ spec, rows }: ModelAnswers): ScoredModel {
  return { label: spec.label, replies: rows.map((repeats) => repeats.filter(isScored)) };
}

/** The part of a run that scores and tests cover. */
export interface JudgedPart {
  tasks: Task[];
  /** With the rows of those tasks alone. */
  answerSets: ModelAnswers[];
  /** The ids of the other tasks. */
  unjudged: string[];
}

/** Of the tasks that need a judge, the share that it may fail to decide before the rest stop being a fair sample. */
const MOST_UNDECIDED_SHARE = 0.1;

/**
 * A task with one unjudged reply is left out for every model, so that all are measured on the same tasks. Rules decide
 * a sentence only when the reply repeats it, so the tasks that they did decide would all be right. Those go too.
 */
export function judgedPartOf(tasks: readonly Task[], answerSets: readonly ModelAnswers[]): JudgedPart {
  const isOpen = tasks.map((_, index) => answerSets.some(({ rows }) => rows[index]!.some(isUnjudged)));
  const open = isOpen.filter(Boolean).length;
  const hasJudge = open > 0 && answerSets.some(({ rows }) => rows.flat().some(({ by_judge }) => by_judge));
  const isFairSample =
    open === 0 || (hasJudge && open <= Math.ceil(MOST_UNDECIDED_SHARE * tasks.filter(needsJudge).length));
  const isJudged = tasks.map((task, index) => !isOpen[index] && (isFairSample || !needsJudge(task)));
  return {
    tasks: tasks.filter((_, index) => isJudged[index]),
    answerSets: answerSets.map((answers) => ({ ...answers, rows: answers.rows.filter((_, index) => isJudged[index]) })),
    unjudged: tasks.filter((_, index) => !isJudged[index]).map(({ id }) => id),
  };
}

export function isUnjudged(row: DetailRow): boolean {
  return isAnswered(row) && !isScored(row);
}

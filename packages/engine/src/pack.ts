/** `schemas/pack.schema.json` is the normative form of these types. */
export interface Pack {
  /** The version of the pack format. Absent means 1. */
  format_version?: 1;
  theme: string;
  /** The author's own version of this pack. */
  version?: string;
  description?: string;
  /** Sent verbatim as the system message of every task. */
  system?: string;
  meta?: PackMeta;
  tasks: Task[];
}

export interface PackMeta {
  /** Every task is extractive by design, so its prompt may hold its answer. */
  answer_in_context?: boolean;
  calibration?: Calibration;
  [authorsOwn: string]: unknown;
}

/** A result that the author saw, and that `validate` reproduces. */
export interface Calibration {
  model: string;
  task_ids: string[];
  expected_mean_distance_max: number;
}

export interface TaskMeta {
  /** The row of the per-class view. */
  class?: string | number;
  /** Tasks that share a group count as one unit in intervals and tests. */
  group?: string | number;
  /** The task is extractive by design, so its prompt may hold its answer. */
  answer_in_context?: boolean;
  /** Why a leak finding on this task is mistaken or intended. */
  allow_leak?: string;
  [authorsOwn: string]: unknown;
}

/** What scoring needs to know of a task. */
export type AnswerKey =
  | { type: 'numeric'; expected: number }
  | { type: 'categorical'; expected: string; choices?: string[] }
  | { type: 'ranking'; expected: (string | number)[] }
  | { type: 'text'; expected: string };

export type Task = AnswerKey & { id: string; prompt: string; weight?: number; meta?: TaskMeta };

export type TaskType = Task['type'];

export function classOf(task: Task): string {
  const named = task.meta?.class;
  if (named !== undefined && named !== '') return String(named);
  return task.type === 'categorical' ? task.expected : task.type;
}

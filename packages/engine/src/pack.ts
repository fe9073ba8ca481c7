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
  /** Settings for every task. The engine sees them once `withTaskScoring` has copied them onto the tasks. */
  scoring?: Scoring;
  meta?: PackMeta;
  tasks: Task[];
}

export interface PackMeta {
  /** Every task is extractive by design, so its prompt may hold its answer. */
  answer_in_context?: boolean;
  calibration?: Calibration;
  /** By rule: why its findings on this pack are mistaken or intended. */
  waive?: Record<string, string>;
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
  /** By rule: why its finding on this task is mistaken or intended. */
  waive?: Record<string, string>;
  /** Someone has checked the key, so it is no suspect however many models dispute it. */
  key_checked?: boolean;
  /** `bench diff` fails if this task was right and has become wrong. */
  must_pass?: boolean;
  [authorsOwn: string]: unknown;
}

/** Each setting is off unless it is set. */
export interface Scoring {
  /** A wrong answer gets a distance below 1 if it is close. */
  partial_credit?: boolean;
  /** Only an answer in strict JSON counts. */
  strict_json?: boolean;
  case_sensitive?: boolean;
}

/** How far a number may be from its key. If both are given, either will do. */
export interface Tolerance {
  absolute?: number;
  /** A share of the key: 0.05 is 5%. */
  relative?: number;
}

interface Precision {
  /** The decimals to which the key is met. JSON drops a last zero, so 12.50 needs `decimals: 2`. */
  decimals?: number;
  tolerance?: Tolerance;
}

export interface HistoryTurn {
  role: 'user' | 'assistant';
  content: string;
}

export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;

export interface JsonObject {
  [field: string]: JsonValue;
}

export type Member = string | number;

/** All that may be looked at while a reply is read. It holds nothing of the key. */
export interface Question {
  prompt?: string;
  choices?: string[];
  scoring?: Scoring;
}

interface KeyOf<Type extends string, Expected> extends Omit<Question, 'choices'> {
  type: Type;
  expected: Expected;
  /** Other right answers. */
  accept?: Expected[];
}

/** What scoring needs to know of a task. */
export type AnswerKey =
  | (KeyOf<'numeric', number> & Precision)
  | (KeyOf<'categorical', string> & { choices?: string[] })
  | KeyOf<'ranking', Member[]>
  | (KeyOf<'text', string> & { reject?: string[] })
  | KeyOf<'expression', string>
  | (KeyOf<'set', Member[]> & { choices?: string[] })
  | KeyOf<'json', JsonObject>;

export type Task = AnswerKey & {
  id: string;
  prompt: string;
  /** Earlier turns, sent between the system message and the prompt. */
  history?: HistoryTurn[];
  weight?: number;
  meta?: TaskMeta;
};

export type TaskType = Task['type'];

export type KeyOfType<Type extends TaskType> = Extract<AnswerKey, { type: Type }>;

/** The pack with its `scoring` copied onto each task, where the task's own settings win. */
export function withTaskScoring(pack: Pack): Pack {
  if (pack.scoring === undefined) return pack;
  return { ...pack, tasks: pack.tasks.map((task) => ({ ...task, scoring: { ...pack.scoring, ...task.scoring } })) };
}

/** For each of `accept`, a copy of the task with that answer as its key. */
export function acceptedKeysOf(task: Task): Task[] {
  return (task.accept ?? []).map((expected) => ({ ...task, expected }) as Task);
}

export function hasPartialCredit(tasks: readonly Task[]): boolean {
  return tasks.some(({ scoring }) => scoring?.partial_credit);
}

export function classOf(task: Task): string {
  const named = task.meta?.class;
  if (named !== undefined && named !== '') return String(named);
  return task.type === 'categorical' ? task.expected : task.type;
}

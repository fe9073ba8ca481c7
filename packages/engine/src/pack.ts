import type { WithImages } from './images.ts';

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
  /** Settings for every task. The engine sees them once `withPackDefaults` has copied them onto the tasks. */
  scoring?: Scoring;
  /** For every task that has none of its own. */
  tools?: Tool[];
  /** For every task that has none of its own. */
  response_schema?: JsonObject;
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
  /** A tool's arguments are compared without spaces and most punctuation, and are not held to the tool's schema. */
  loose_arguments?: boolean;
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

export interface TextTurn {
  role: 'user' | 'assistant';
  content: string;
}

/** In a file, a turn with `tool_calls` may leave out its `content`. It is read as empty. */
export type HistoryTurn =
  | TextTurn
  | { role: 'assistant'; content: string; tool_calls: NamedCall[] }
  | { role: 'tool'; name: string; content: string };

/** Described to the model, and never run. */
export interface Tool {
  name: string;
  description?: string;
  /** A JSON Schema. */
  parameters?: JsonObject;
}

/** In a key, any value in `arguments` may be a matcher, such as `{"$any_of": [1, 2]}`. */
export interface NamedCall {
  name: string;
  arguments?: JsonObject;
}

export interface Bounds {
  min?: number;
  max?: number;
}

/** One thing that an open reply must do. */
export type Check = {
  /** Its row in the table of pass rates. Checks that share a name count as one. */
  name?: string;
  not?: boolean;
} & (
  | { contains: string; ignore_case?: boolean }
  | { equals: string; ignore_case?: boolean }
  | ({ regex: string; flags?: string; ignore_case?: boolean } & Bounds)
  | { words: Bounds }
  | { json: true | JsonObject; allow_fence?: boolean }
  | { rubric: string }
  /** Names a requirement that nothing tests yet, so that no reply passes without it. */
  | { unchecked: string }
  | { any_of: Check[] }
);

/** A reply with more than text. */
export interface FullReply {
  text: string;
  /** `arguments` are as the model wrote them: a string if they were not JSON. */
  toolCalls?: readonly { name: string; arguments?: unknown }[];
  /** The model tried to call a tool, and the server could not read the call. */
  hasMalformedCall?: boolean;
  /** A token limit ended it. */
  isTruncated?: boolean;
  /** By rubric criterion: whether a judge found that the reply meets it. Null if the judge gave no verdict. */
  criteria?: ReadonlyMap<string, boolean | null>;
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
  /** A JSON Schema, sent as the provider's structured output. */
  response_schema?: JsonObject;
}

/** What scoring needs to know of a task. */
export type AnswerKey =
  | (KeyOf<'numeric', number> & Precision)
  | (KeyOf<'categorical', string> & { choices?: string[] })
  | KeyOf<'ranking', Member[]>
  | (KeyOf<'text', string> & { reject?: string[] })
  | KeyOf<'expression', string>
  | (KeyOf<'set', Member[]> & { choices?: string[] })
  | KeyOf<'json', JsonObject>
  | (KeyOf<'tool_call', NamedCall[]> & { tools?: Tool[] })
  | KeyOf<'checks', Check[]>;

export type Task = AnswerKey & TaskFields;

interface TaskFields extends WithImages {
  id: string;
  prompt: string;
  /** Earlier turns, sent between the system message and the prompt. */
  history?: HistoryTurn[];
  tools?: Tool[];
  weight?: number;
  meta?: TaskMeta;
}

export type TaskType = Task['type'];

export type KeyOfType<Type extends TaskType> = Extract<AnswerKey, { type: Type }>;

/** The pack with its `scoring`, `tools` and `response_schema` copied onto each task, where the task's own win. */
export function withPackDefaults(pack: Pack): Pack {
  const { scoring, tools, response_schema } = pack;
  if (!scoring && !tools && !response_schema) return pack;
  const defaults = { ...(tools && { tools }), ...(response_schema && { response_schema }) };
  const tasks = pack.tasks.map((task) => ({
    ...defaults,
    ...task,
    ...(scoring && { scoring: { ...scoring, ...task.scoring } }),
  }));
  return { ...pack, tasks };
}

export function toolCallsOf(turn: HistoryTurn): NamedCall[] {
  return 'tool_calls' in turn ? turn.tool_calls : [];
}

/** A turn for people or a judge to read, with any calls that it made. */
export function turnText(turn: HistoryTurn): string {
  const calls = toolCallsOf(turn).map((call) => `${call.name}(${JSON.stringify(call.arguments ?? {})})`);
  return [turn.content, ...calls].filter((text) => text !== '').join('\n');
}

/** For each of `accept`, a copy of the task with that answer as its key. */
export function acceptedKeysOf(task: Task): Task[] {
  return (task.accept ?? []).map((expected) => ({ ...task, expected }) as Task);
}

export function hasPartialCredit(tasks: readonly Task[]): boolean {
  return tasks.some(({ scoring }) => scoring?.partial_credit);
}

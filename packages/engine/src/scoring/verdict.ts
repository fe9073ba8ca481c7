/** Each reason with its verdict: right, wrong, or null for unsure. docs/reference/task-types.md explains them. */
export const VERDICTS = {
  'whole-key': true,
  'other-answer': false,
  'no-answer': false,
  'no-shared-word': false,
  'denied-key': false,
  rejected: false,
  'format-not-kept': false,
  'all-checks': true,
  'failed-check': false,
  'part-of-key': null,
  'key-in-doubt': null,
  'sentence-key': null,
  'weak-reading': null,
  'rubric-needs-judge': null,
  'check-not-finished': null,
  unchecked: null,
  'cut-off': null,
} as const;

export type Reason = keyof typeof VERDICTS;

export const CALL_FAULTS = ['wrong-tool', 'wrong-arguments', 'missing-call', 'needless-call'] as const;

export type CallFault = (typeof CALL_FAULTS)[number];

export interface CheckResult {
  name: string;
  /** Null is unsure. */
  passed: boolean | null;
}

export interface Score {
  /** Null is unsure: rules cannot tell. A task of any type may get it, under `partial_credit` too. */
  correct: boolean | null;
  /** Why the reply was decided so, or left unsure. */
  reason: Reason;
  /** 0 if right and 1 if wrong; under `partial_credit`, anything between, to 4 decimals. Null when `correct` is. */
  distance: number | null;
  /** Whether an answer was read. */
  parse_ok: boolean;
  /** Whether the whole reply is strict JSON with an answer. Always true for a text task, which asks for no format. */
  format_kept: boolean;
  /** The answer that was read. Equal answers have equal texts. */
  answer: string | null;
  /** For `json` and `tool_call`: the values that are wrong, missing or extra, such as `items[0].price`. */
  wrong_paths?: string[];
  /** For a wrong reply to a `tool_call` task. */
  call_fault?: CallFault;
  /** For `checks`: one for each name. */
  checks?: CheckResult[];
}

/** The reason for a type whose answers are either equal or not. */
export function reasonIfEqual(isEqual: boolean): Reason {
  return isEqual ? 'whole-key' : 'other-answer';
}

/** Each reason that the engine gives, with its verdict: right, wrong, or null for unsure. docs/scoring.md explains them. */
export const VERDICTS = {
  'whole-key': true,
  'other-answer': false,
  'no-answer': false,
  'no-shared-word': false,
  'denied-key': false,
  rejected: false,
  'format-not-kept': false,
  'part-of-key': null,
  'key-in-doubt': null,
  'sentence-key': null,
  'weak-reading': null,
} as const;

export type Reason = keyof typeof VERDICTS;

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
}

/** The reason for a type whose answers are either equal or not. */
export function reasonIfEqual(isEqual: boolean): Reason {
  return isEqual ? 'whole-key' : 'other-answer';
}

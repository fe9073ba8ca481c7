/** Why a reply is right, wrong or unsure. docs/scoring.md explains each. */
export type Reason =
  | 'whole-key'
  | 'other-answer'
  | 'no-answer'
  | 'several-answers'
  | 'no-shared-word'
  | 'denied-key'
  | 'rejected'
  | 'format-not-kept'
  | 'part-of-key'
  | 'key-in-doubt'
  | 'sentence-key'
  | 'weak-reading'
  | 'upstream';

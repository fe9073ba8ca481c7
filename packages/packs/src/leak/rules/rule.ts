import type { Place, Subject } from '../subject.ts';
import type { TaskView } from '../task-view.ts';
import type { Span } from '../text/text.ts';

export interface Leak {
  severity: 'error' | 'warning';
  /** Indexes into the original text of the prompt or of `system`. */
  span: Span;
}

/** A rule that judges one task. */
export interface TaskRule {
  id: `leak/${string}`;
  /** The message, to which the passage is added. */
  says: string;
  /** How to mend it. How to waive it is added. */
  mend: string;
  find: (subject: Subject) => Leak | undefined;
}

/** A rule that looks for one surface feature that predicts the key across the pack. */
export interface PackRule {
  id: `leak/${string}`;
  mend: string;
  /** A counter, which is shown each task in turn so that none need be kept. */
  start: () => { add: (view: TaskView) => void; judge: () => Shortcut | undefined };
}

export interface Shortcut {
  severity: 'error' | 'warning';
  message: string;
}

export function leakAt(
  { text }: Subject,
  place: Place | undefined,
  severity: Leak['severity'] = 'error',
): Leak | undefined {
  if (!place) return undefined;
  const { start, end } = place.mention;
  return { severity, span: { start: text.originOf(start), end: text.originOf(end) } };
}

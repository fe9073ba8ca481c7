import type { AnswerKey, TaskType } from '@swarph/engine';

/** What the gates need to know of a task type's keys. */
export interface KeyTraits {
  /** The key is the answer as someone would write it, so a prompt can give it away. */
  isLiteral?: boolean;
  /** The key is one of a few labels, which tasks share. */
  isLabel?: boolean;
  /** The key is free text, which may be reworded. */
  isProse?: boolean;
  /** The key is a list whose order is the answer. */
  isOrdered?: boolean;
}

const TRAITS: Record<TaskType, KeyTraits> = {
  numeric: { isLiteral: true },
  categorical: { isLiteral: true, isLabel: true },
  ranking: { isLiteral: true, isOrdered: true },
  text: { isLiteral: true, isProse: true },
  expression: { isLiteral: true },
  set: { isLiteral: true },
  json: { isLiteral: true },
};

export function traitsOf({ type }: AnswerKey): KeyTraits {
  return TRAITS[type];
}

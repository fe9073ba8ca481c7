import { type AnswerKey, TASK_TYPES, type TaskType } from '@swarph/engine';

/** The gates ask a task's type for its traits, and never for its name. */
export function traitsOf({ type }: AnswerKey): (typeof TASK_TYPES)[TaskType]['traits'] {
  return TASK_TYPES[type].traits;
}

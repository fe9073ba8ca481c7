import type { AnswerKey, KeyOfType, TaskType } from '../pack.ts';
import type { TypeRules } from './type-rules.ts';
import { categorical } from './types/categorical.ts';
import { expression } from './types/expression.ts';
import { json } from './types/json.ts';
import { numeric } from './types/numeric.ts';
import { ranking } from './types/ranking.ts';
import { set } from './types/set.ts';
import { text } from './types/text.ts';

export const TASK_TYPES: { [Type in TaskType]: TypeRules<KeyOfType<Type>, unknown> } = {
  numeric,
  categorical,
  ranking,
  text,
  expression,
  set,
  json,
};

export function rulesOf(task: AnswerKey): TypeRules<AnswerKey, unknown> {
  return TASK_TYPES[task.type];
}

/** The key as people would write it. */
export function keyText(task: AnswerKey): string {
  return rulesOf(task).keyText(task.expected);
}

/** A reply that is right under any settings. */
export function rightReply(task: AnswerKey): string {
  return rulesOf(task).replyWith(task.expected);
}

/** The line that ends the task's prompt and asks for its format. */
export function formatLine(task: AnswerKey): string {
  return rulesOf(task).formatLine(task);
}

/** Whether rules will leave most replies to this task unsure. */
export function needsJudge(task: AnswerKey): boolean {
  return !task.scoring?.partial_credit && (rulesOf(task).needsJudge?.(task) ?? false);
}

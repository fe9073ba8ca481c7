import type { AnswerKey, FullReply, KeyOfType, Task, TaskType } from '../pack.ts';
import type { AnyRules } from './type-rules.ts';
import { categorical } from './types/categorical.ts';
import { checks } from './types/checks.ts';
import { expression } from './types/expression.ts';
import { json } from './types/json.ts';
import { numeric } from './types/numeric.ts';
import { ranking } from './types/ranking.ts';
import { set } from './types/set.ts';
import { text } from './types/text.ts';
import { toolCall } from './types/tool-call.ts';

export const TASK_TYPES: { [Type in TaskType]: AnyRules<KeyOfType<Type>> } = {
  numeric,
  categorical,
  ranking,
  text,
  expression,
  set,
  json,
  tool_call: toolCall,
  checks,
};

export function rulesOf(task: AnswerKey): AnyRules<AnswerKey> {
  return TASK_TYPES[task.type];
}

/** The key as people would write it. */
export function keyText(task: AnswerKey): string {
  return rulesOf(task).keyText(task.expected);
}

/** A reply that is right under any settings. Undefined if the key does not say what to write. */
export function rightReply(task: AnswerKey): string | FullReply | undefined {
  return rulesOf(task).replyWith?.(task.expected);
}

/** The line that ends the task's prompt and asks for its format. Empty if its type has none. */
export function formatLine(task: AnswerKey): string {
  return rulesOf(task).formatLine?.(task) ?? '';
}

/** The task's rows in the table by field. */
export function fieldPathsOf(task: AnswerKey): string[] {
  return rulesOf(task).fieldPaths?.(task.expected) ?? [];
}

/** The task's row in the per-class view. */
export function classOf(task: Task): string {
  const named = task.meta?.class;
  if (named !== undefined && named !== '') return String(named);
  return rulesOf(task).traits.isLabel ? keyText(task) : task.type;
}

/** Whether rules will leave most replies to this task unsure. */
export function needsJudge(task: AnswerKey): boolean {
  return !task.scoring?.partial_credit && (rulesOf(task).needsJudge?.(task) ?? false);
}

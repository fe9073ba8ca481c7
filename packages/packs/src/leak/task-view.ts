import type { Task } from '@swarph/engine';
import { lazy } from './lazy.ts';
import { aliasesOf, findMentions } from './spelling/find-mentions.ts';
import type { Mention } from './spelling/mention.ts';
import { type Layout, readLayout } from './text/layout.ts';
import { type Text, readText } from './text/text.ts';

/** A text, read for one task's answer. The text is the task's prompt, or a passage of `system`. */
export interface TaskView {
  task: Task;
  text: Text;
  layout: () => Layout;
  /** The other names that the answer goes by. */
  aliases: string[];
  mentions: Mention[];
}

export function viewPrompt(task: Task): TaskView {
  const text = readText(task.prompt);
  const layout = lazy(() => readLayout(text));
  const aliases = aliasesOf(task, text, layout);
  return { task, text, layout, aliases, mentions: findMentions(text, layout, task, aliases) };
}

export function viewPassage({ task, aliases }: TaskView, passage: string): TaskView {
  const text = readText(passage);
  const layout = lazy(() => readLayout(text));
  return { task, text, layout, aliases, mentions: findMentions(text, layout, task, aliases) };
}

// A user template: the message that a task's prompt is put into.
import { SwarphError } from '@swarph/base';

const PROMPT = /\{\{\s*prompt\s*\}\}/;

export function checkTemplate(template: string | undefined, name: string = 'a template'): string | undefined {
  if (template === undefined || PROMPT.test(template)) return template;
  throw new SwarphError(`${name} has no {{prompt}}, so no task would be asked. Write it where the task's prompt goes.`);
}

export function fillTemplate(template: string | undefined, prompt: string): string {
  return template === undefined ? prompt : template.split(PROMPT).join(prompt);
}

/** What looks like a variable, and is sent as it is written. */
export function listUnfilled(template: string): string[] {
  return [...new Set(template.match(/\{\{\s*[\w.]+\s*\}\}/g))].filter((written) => !PROMPT.test(written));
}

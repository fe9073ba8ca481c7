export const PLACEHOLDERS = [
  'task',
  'task_file',
  'model',
  'report',
  'exec',
  'checkout',
  'max_steps',
  'max_usd',
] as const;

const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;

export type Placeholders = Record<(typeof PLACEHOLDERS)[number], string>;

export function listPlaceholders(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].map(([, name]) => name!);
}

/** In one pass, so that a task which holds a placeholder stays as it is. */
export function fillPlaceholders(text: string, values: Placeholders): string {
  return text.replace(PLACEHOLDER, (_, name: keyof Placeholders) => values[name]);
}

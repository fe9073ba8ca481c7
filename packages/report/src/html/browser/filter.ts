import { type Excerpt, OUTCOME_FILTERS, type TaskRow, outcomeOf } from './task-data.ts';

/** The values of the controls. An empty one lets every task through. */
interface Filter {
  search: string;
  cls: string;
  outcome: string;
  /** An index into the models. */
  model: string;
}

const searchable = new WeakMap<TaskRow, string>();

export function matches(task: TaskRow, { search, cls, outcome, model }: Filter): boolean {
  if (cls && task.cls !== cls) return false;
  const calls = model ? [task.calls[Number(model)] ?? []] : task.calls;
  if (outcome && !OUTCOME_FILTERS[outcome]?.(calls.map(outcomeOf))) return false;
  return !search || searchTextOf(task).includes(search.toLowerCase());
}

export function keptText(text: Excerpt | null | undefined): string {
  return typeof text === 'string' ? text : text ? `${text.start} … ${text.end}` : '';
}

function searchTextOf(task: TaskRow): string {
  const known = searchable.get(task);
  if (known !== undefined) return known;
  const replies = task.calls.flat().map(({ reply, answer }) => reply ?? answer);
  const text = [task.id, task.prompt, task.key, ...replies].map(keptText).join('\n').toLowerCase();
  searchable.set(task, text);
  return text;
}

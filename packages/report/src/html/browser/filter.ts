import {
  type Call,
  type Excerpt,
  OUTCOME_FILTERS,
  type TaskData,
  type TaskRow,
  type View,
  columnOf,
} from './task-data.ts';

const searchable = new WeakMap<TaskRow, string>();

/** `models` are the indexes of those on show. */
export function matches(task: TaskRow, view: View, models: readonly number[], { keys }: TaskData): boolean {
  const { search, outcome, key } = view;
  if ((view.class && task.cls !== view.class) || (key && task.label !== key)) return false;
  // A model that `--until-decided` dropped has no say on the tasks that it was not asked.
  const asked = models.map((model) => task.calls[model] ?? []).filter(({ length }) => length > 0);
  if (outcome && !(asked.length > 0 && OUTCOME_FILTERS[outcome]?.(asked, task))) return false;
  const isInCell = (call: Call): boolean => {
    const cell = columnOf(call, key, keys);
    return cell?.answer === view.answer && cell.column === view.column;
  };
  if (key && !asked.flat().some(isInCell)) return false;
  return !search || searchTextOf(task).includes(search.trim().toLowerCase());
}

export function keptText(text: Excerpt | null | undefined): string {
  return typeof text === 'string' ? text : text ? `${text.start} … ${text.end}` : '';
}

function searchTextOf(task: TaskRow): string {
  const known = searchable.get(task);
  if (known !== undefined) return known;
  const replies = task.calls.flat().flatMap(({ reply, answer, toolCalls }) => [reply ?? answer, toolCalls]);
  const text = [task.id, task.prompt, task.key, ...replies].map(keptText).join('\n').toLowerCase();
  searchable.set(task, text);
  return text;
}

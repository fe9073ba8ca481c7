const rankOf = (task) => task.priority ?? 4;

export function sortTasks(tasks) {
  return tasks.toSorted((a, b) => a.done - b.done || rankOf(a) - rankOf(b) || a.title.localeCompare(b.title));
}

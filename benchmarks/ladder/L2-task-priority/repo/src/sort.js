export function sortTasks(tasks) {
  return tasks.toSorted((a, b) => a.done - b.done || a.title.localeCompare(b.title));
}

import { formatTask } from './format.js';
import { parseTask } from './parse.js';
import { sortTasks } from './sort.js';

export function tidy(text) {
  return sortTasks(text.split('\n').filter(Boolean).map(parseTask)).map(formatTask).join('\n');
}

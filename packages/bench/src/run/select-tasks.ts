import { SwarphError, listSome, quote } from '@swarph/base';
import type { Task } from '@swarph/engine';

/** The tasks whose id fits a pattern, where `*` stands for any text. A pattern that fits nothing is a typo. */
export function selectTasks(tasks: Task[], patterns: readonly string[] | undefined): Task[] {
  if (patterns === undefined) return tasks;
  const ids = tasks.map(({ id }) => id);
  const known = new Set(ids);
  const chosen = new Set<string>();
  for (const pattern of patterns.length > 0 ? patterns : ['']) {
    const matches = known.has(pattern) ? [pattern] : ids.filter(matcherOf(pattern));
    if (matches.length === 0)
      throw new SwarphError(`--tasks: no task id fits ${quote(pattern)}. The pack has ${listSome(ids)}.`);
    for (const id of matches) chosen.add(id);
  }
  return tasks.filter(({ id }) => chosen.has(id));
}

function matcherOf(pattern: string): (id: string) => boolean {
  const literals = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  const whole = new RegExp(`^${literals.join('.*')}$`, 's');
  return (id) => whole.test(id);
}

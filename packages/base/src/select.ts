import { SwarphError } from './errors.ts';
import { listSome, quote, shorten } from './text.ts';

/** The ids that match a pattern, where `*` is a wildcard. A pattern that matches nothing is a typo. */
export function selectByPattern(ids: readonly string[], patterns: readonly string[], flag: string): Set<string> {
  if (patterns.length === 0) throw new SwarphError(`${flag} names no id. Leave it out to take them all.`);
  const known = new Set(ids);
  const chosen = new Set<string>();
  for (const pattern of patterns) {
    const literals = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
    const whole = new RegExp(`^${literals.join('.*')}$`, 's');
    const matches = known.has(pattern) ? [pattern] : ids.filter((id) => whole.test(id));
    if (matches.length === 0) {
      const some = listSome(ids.map((id) => shorten(id, 60)));
      throw new SwarphError(`${flag}: no id fits ${quote(pattern)}. The ids are ${some || 'missing'}.`);
    }
    for (const id of matches) chosen.add(id);
  }
  return chosen;
}

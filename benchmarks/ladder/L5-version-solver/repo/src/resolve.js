import { satisfies } from './range.js';
import { dependenciesOf, versionsOf } from './registry.js';

export class ConflictError extends Error {}

export function resolve(registry, wanted) {
  const chosen = new Map();
  const queue = Object.entries(wanted);
  for (const [name, range] of queue) {
    if (!chosen.has(name)) {
      const version = versionsOf(registry, name).find((candidate) => satisfies(candidate, range));
      if (version === undefined) throw new ConflictError(`No version of ${name} is in ${range}`);
      chosen.set(name, version);
      queue.push(...dependenciesOf(registry, name, version));
    } else if (!satisfies(chosen.get(name), range)) {
      throw new ConflictError(`${name} ${chosen.get(name)} is not in ${range}`);
    }
  }
  return Object.fromEntries(chosen);
}

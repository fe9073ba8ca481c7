import { satisfies } from './range.js';
import { dependenciesOf, versionsOf } from './registry.js';

export class ConflictError extends Error {}

/**
 * Depth-first search in queue order. A failure names the packages whose choices caused it. The search jumps back over
 * all others, and remembers that those choices cannot stand together. Neither skips a solution, so the first is kept.
 */
export function resolve(registry, wanted) {
  const chosen = new Map();
  const deadEnds = new Map();

  /** `demands` holds each range so far, with the packages that it comes `from`: one, or none for `wanted`. */
  function objectionTo(name, version, demands) {
    const broken = demands.find(
      (demand) => chosen.has(demand.name) && !satisfies(chosen.get(demand.name), demand.range),
    );
    if (broken) return [broken.name, ...broken.from];
    const deadEnd = deadEnds
      .get(`${name}@${version}`)
      ?.find((choices) => choices.every(([other, its]) => chosen.get(other) === its));
    return deadEnd?.map(([other]) => other);
  }

  function remember(name, version, culprits) {
    const key = `${name}@${version}`;
    if (!deadEnds.has(key)) deadEnds.set(key, []);
    deadEnds.get(key).push(culprits.map((other) => [other, chosen.get(other)]));
  }

  /** Gives the culprits, or nothing once `chosen` is a solution. */
  function search(demands) {
    const next = demands.find((demand) => !chosen.has(demand.name));
    if (!next) return undefined;
    const { name } = next;
    // Without the package that asked for this one, there would be no need to choose.
    const blamed = new Set(next.from);
    for (const version of versionsOf(registry, name)) {
      chosen.set(name, version);
      const added = dependenciesOf(registry, name, version).map(([other, range]) => ({
        name: other,
        range,
        from: [name],
      }));
      const all = [...demands, ...added];
      const objection = objectionTo(name, version, all);
      const culprits = objection ?? search(all);
      if (!culprits) return undefined;
      const isCulprit = culprits.includes(name);
      if (isCulprit && !objection) remember(name, version, culprits);
      chosen.delete(name);
      if (!isCulprit) return culprits;
      for (const other of culprits) if (other !== name) blamed.add(other);
    }
    return [...blamed];
  }

  const culprits = search(Object.entries(wanted).map(([name, range]) => ({ name, range, from: [] })));
  if (culprits) throw new ConflictError(`No versions satisfy ${Object.keys(wanted).join(', ')}`);
  return Object.fromEntries(chosen);
}

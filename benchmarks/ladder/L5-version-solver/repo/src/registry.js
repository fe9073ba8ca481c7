/** Newest first. */
export function versionsOf(registry, name) {
  return Object.keys(registry[name] ?? {})
    .map(Number)
    .sort((a, b) => b - a);
}

/** Pairs of a name and a range. */
export function dependenciesOf(registry, name, version) {
  return Object.entries(registry[name][version]);
}

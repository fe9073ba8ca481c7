export function satisfies(version, range) {
  if (range === '*') return true;
  const [lowest, highest = lowest] = range.split('-');
  return version >= Number(lowest) && (highest === '' || version <= Number(highest));
}

/**
 * Pairs each wanted item with a given one: as many exact pairs as there can be, and then the nearest of the rest.
 * `faults[wanted][given]` is 0 for an exact pair, and Infinity for two that cannot be paired. Gives the index of each
 * wanted item's partner.
 */
export function pairUp(faults: readonly (readonly number[])[]): (number | undefined)[] {
  const wantedBy = new Map<number, number>();
  // Taking the first fit could use up the only item that a later one accepts, so earlier pairs may be moved.
  function findExact(wanted: number, tried: Set<number>): boolean {
    const fits = [...faults[wanted]!.keys()].filter((given) => faults[wanted]![given] === 0);
    const partner =
      fits.find((given) => !wantedBy.has(given)) ??
      fits.find((given) => !tried.has(given) && findExact(wantedBy.get(given)!, tried.add(given)));
    if (partner !== undefined) wantedBy.set(partner, wanted);
    return partner !== undefined;
  }
  const unpaired = [...faults.keys()].filter((wanted) => !findExact(wanted, new Set()));
  for (const wanted of unpaired) {
    const row = faults[wanted]!;
    const free = [...row.keys()].filter((given) => !wantedBy.has(given) && row[given] !== Infinity);
    const [nearest] = free.sort((a, b) => row[a]! - row[b]!);
    if (nearest !== undefined) wantedBy.set(nearest, wanted);
  }
  const partners: (number | undefined)[] = faults.map(() => undefined);
  for (const [given, wanted] of wantedBy) partners[wanted] = given;
  return partners;
}

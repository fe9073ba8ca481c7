const PREFIX = 'segment-';

const numberOf = (name) => Number(name.slice(PREFIX.length));

export function openSegmentFiles(disk) {
  const names = disk
    .list()
    .filter((name) => name.startsWith(PREFIX))
    .sort((a, b) => numberOf(a) - numberOf(b));
  let lastNumber = Math.max(0, ...names.map(numberOf));
  return {
    /** Oldest first. */
    load: () => names.map((name) => ({ name, entries: new Map(JSON.parse(disk.read(name))) })),
    save(entries, name = `${PREFIX}${++lastNumber}`) {
      disk.write(name, JSON.stringify([...entries]));
      return { name, entries };
    },
    discard: (segment) => disk.remove(segment.name),
  };
}

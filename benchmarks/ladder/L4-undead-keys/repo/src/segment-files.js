const PREFIX = 'segment-';

export function openSegmentFiles(disk) {
  const names = disk
    .list()
    .filter((name) => name.startsWith(PREFIX))
    .sort();
  let lastNumber = Math.max(0, ...names.map((name) => Number(name.slice(PREFIX.length))));
  return {
    /** Oldest first. */
    load: () => names.map((name) => ({ name, entries: new Map(JSON.parse(disk.read(name))) })),
    save(entries) {
      const name = `${PREFIX}${++lastNumber}`;
      disk.write(name, JSON.stringify([...entries]));
      return { name, entries };
    },
    discard: (segment) => disk.remove(segment.name),
  };
}

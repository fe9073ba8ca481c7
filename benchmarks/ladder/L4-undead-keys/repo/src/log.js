const FILE = 'log';

function readChanges(text) {
  const changes = [];
  for (const line of text.split('\n')) {
    try {
      changes.push(JSON.parse(line));
    } catch {
      // The end of the file, or a line that a power failure cut short.
      break;
    }
  }
  return changes;
}

export function openLog(disk) {
  let changes = readChanges(disk.read(FILE) ?? '');
  return {
    size: () => changes.length,
    entries: () => new Map(changes),
    add(key, value) {
      disk.append(FILE, `${JSON.stringify([key, value])}\n`);
      changes.push([key, value]);
    },
    drain() {
      const entries = new Map(changes);
      disk.remove(FILE);
      changes = [];
      return entries;
    },
  };
}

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
  const text = disk.read(FILE) ?? '';
  const wholeLines = text.slice(0, text.lastIndexOf('\n') + 1);
  // Otherwise the next change would be appended to the broken line.
  if (wholeLines !== text) disk.write(FILE, wholeLines);
  let changes = readChanges(wholeLines);
  return {
    size: () => changes.length,
    entries: () => new Map(changes),
    add(key, value) {
      disk.append(FILE, `${JSON.stringify([key, value])}\n`);
      changes.push([key, value]);
    },
    clear() {
      disk.remove(FILE);
      changes = [];
    },
  };
}

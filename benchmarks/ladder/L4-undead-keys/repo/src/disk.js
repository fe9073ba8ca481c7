/**
 * A disk in memory. On any disk, `write` and `remove` happen wholly or not at all, while a power failure during
 * `append` may leave any first part of the text. `list` promises no order.
 */
export function memoryDisk(contents = {}) {
  const files = new Map(Object.entries(contents));
  return {
    list: () => [...files.keys()],
    read: (name) => files.get(name),
    write: (name, text) => void files.set(name, text),
    append: (name, text) => void files.set(name, (files.get(name) ?? '') + text),
    remove: (name) => void files.delete(name),
  };
}

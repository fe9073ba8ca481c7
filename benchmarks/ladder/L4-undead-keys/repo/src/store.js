import { compact } from './compact.js';
import { openLog } from './log.js';
import { mergeLayers } from './merge.js';
import { openSegmentFiles } from './segment-files.js';

export function openStore(disk, { flushAt = 4, maxSegments = 4 } = {}) {
  const log = openLog(disk);
  const files = openSegmentFiles(disk);
  const segments = files.load();
  const layers = () => [...segments.map((segment) => segment.entries), log.entries()];

  function change(key, value) {
    log.add(key, value);
    if (log.size() < flushAt) return;
    segments.push(files.save(log.drain()));
    while (segments.length > maxSegments) compact(segments, files);
  }

  return {
    set: (key, value) => change(key, value),
    delete: (key) => change(key, null),
    get: (key) =>
      layers()
        .findLast((entries) => entries.has(key))
        ?.get(key) ?? undefined,
    keys: () => [...mergeLayers(layers()).keys()].sort((a, b) => a.localeCompare(b)),
  };
}

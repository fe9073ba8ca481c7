import { mergeLayers } from './merge.js';

function cheapestPair(segments) {
  const costs = segments.slice(1).map((newer, index) => segments[index].entries.size + newer.entries.size);
  return costs.indexOf(Math.min(...costs));
}

/** Replaces two neighbours in `segments` with one. */
export function compact(segments, files) {
  const index = cheapestPair(segments);
  const [older, newer] = segments.slice(index);
  const entries =
    index === 0 ? mergeLayers([older.entries, newer.entries]) : new Map([...older.entries, ...newer.entries]);
  const merged = files.save(entries);
  files.discard(newer);
  files.discard(older);
  segments.splice(index, 2, merged);
}

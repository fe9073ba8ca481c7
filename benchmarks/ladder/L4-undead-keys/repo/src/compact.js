import { mergeLayers } from './merge.js';

function cheapestPair(segments) {
  const costs = segments.slice(1).map((newer, index) => segments[index].entries.size + newer.entries.size);
  return costs.indexOf(Math.min(...costs));
}

/** Replaces two neighbours in `segments` with one. */
export function compact(segments, files) {
  const index = cheapestPair(segments);
  const [older, newer] = segments.slice(index);
  const merged = files.save(mergeLayers([older.entries, newer.entries]));
  files.discard(newer);
  files.discard(older);
  segments.splice(index, 2, merged);
}

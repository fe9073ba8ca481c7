import { mergeLayers } from './merge.js';

function mergePair(segments, index) {
  const layers = [segments[index].entries, segments[index + 1].entries];
  // A deletion is needed for as long as an older segment may hold the key.
  return index === 0 ? mergeLayers(layers) : new Map(layers.flatMap((entries) => [...entries]));
}

/** Replaces two neighbours in `segments` with one. */
export function compact(segments, files) {
  // Judged by what must be written, so that deletions sink to the oldest segment, where they are dropped.
  const merges = segments.slice(1).map((_, index) => mergePair(segments, index));
  const sizes = merges.map((entries) => entries.size);
  const index = sizes.indexOf(Math.min(...sizes));
  const [older, newer] = segments.slice(index);
  // In the older one's place: if the newer one outlives a power failure, it only repeats what was merged.
  const merged = files.save(merges[index], older.name);
  files.discard(newer);
  segments.splice(index, 2, merged);
}

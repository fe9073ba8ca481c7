import { detached } from '@swarph/base';

/** A text, or its two ends and the length of what was cut between them. A reply's answer is usually at its end. */
export type Excerpt = string | { start: string; omitted: number; end: string };

const LONGEST = 20_000;
const SHRINK_BY = 0.75;

export interface Excerpts<Key> {
  set: (key: Key, text: string) => void;
  get(key: Key): Excerpt | undefined;
}

/** Holds any number of texts in `budget` characters. When they outgrow it, the longest are cut shorter. */
export function excerptsWithin<Key>(budget: number): Excerpts<Key> {
  const kept = new Map<Key, Excerpt>();
  let limit = LONGEST;
  let total = 0;

  function keep(key: Key, text: Excerpt): void {
    const excerpt = excerptOf(text, limit);
    total += lengthOf(excerpt) - lengthOf(kept.get(key) ?? '');
    kept.set(key, excerpt);
  }

  return {
    get: (key) => kept.get(key),
    set(key, text) {
      keep(key, text.length <= limit ? detached(text) : text);
      while (total > budget) {
        limit = Math.floor(limit * SHRINK_BY);
        for (const [earlier, excerpt] of kept) keep(earlier, excerpt);
      }
    },
  };
}

export function excerptOf(text: Excerpt, limit: number = LONGEST): Excerpt {
  if (lengthOf(text) <= limit) return text;
  const whole = typeof text === 'string' ? { start: text, end: text, omitted: 0 } : text;
  const half = Math.floor(limit / 2);
  const start = whole.start.slice(0, half).replace(/[\ud800-\udbff]$/, '');
  const end = whole.end.slice(Math.max(0, whole.end.length - half)).replace(/^[\udc00-\udfff]/, '');
  const omitted = whole.omitted + lengthOf(text) - start.length - end.length;
  return { start: detached(start), omitted, end: detached(end) };
}

function lengthOf(text: Excerpt): number {
  return typeof text === 'string' ? text.length : text.start.length + text.end.length;
}

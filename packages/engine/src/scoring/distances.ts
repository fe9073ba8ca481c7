import { wordsOf } from './upstream/text.ts';

export function numericDistance(answer: number, expected: number): number {
  if (expected === 0) return answer === 0 ? 0 : 1;
  return Math.min(1, Math.abs(answer - expected) / Math.abs(expected));
}

export function textDistance(reply: string, expected: string): number {
  return jaccardDistance(wordsOf(reply), wordsOf(expected));
}

export function jaccardDistance(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const member of b) if (a.has(member)) shared++;
  const union = a.size + b.size - shared;
  return union === 0 ? 0 : 1 - shared / union;
}

/** The share of pairs that are in the opposite order, or 1 if the members differ. */
export function rankingDistance(answer: readonly string[], expected: readonly string[]): number {
  const count = expected.length;
  if (answer.length !== count) return 1;

  // Filled from the back, so that `pop` pairs a member's k-th copy with its k-th place.
  const placesOf = new Map<string, number[]>();
  for (let place = count - 1; place >= 0; place--) {
    const places = placesOf.get(expected[place]!);
    if (places) places.push(place);
    else placesOf.set(expected[place]!, [place]);
  }
  const order: number[] = [];
  for (const member of answer) {
    const place = placesOf.get(member)?.pop();
    if (place === undefined) return 1;
    order.push(place);
  }
  return count < 2 ? 0 : countInversions(order) / ((count * (count - 1)) / 2);
}

/** In n log n steps, with a Fenwick tree that counts the places seen so far. */
function countInversions(order: readonly number[]): number {
  const tree = new Uint32Array(order.length + 1);
  let inversions = 0;
  for (const [seen, place] of order.entries()) {
    let lower = 0;
    for (let node = place; node > 0; node -= node & -node) lower += tree[node]!;
    inversions += seen - lower;
    for (let node = place + 1; node < tree.length; node += node & -node) tree[node]!++;
  }
  return inversions;
}

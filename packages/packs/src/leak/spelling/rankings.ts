import { fold } from '../text/fold.ts';
import { type Piece, type Span, type Text, wordsOf } from '../text/text.ts';
import type { Mention } from './mention.ts';

interface Occurrence extends Span {
  /** The item's place in the key. */
  rank: number;
}

/** A passage that names every item of a ranking once. */
export interface Listing extends Span {
  order: 'order' | 'reverse-order' | 'other';
  /** The most characters between two neighbouring items. */
  widestGap: number;
}

/** Items that are further apart than this are not in one list. */
const WIDEST_GAP = 400;
const LIST_NUMBER = /^[.)] /;

export function findRanking(text: Text, items: (string | number)[]): Mention[] {
  return readListings(text, items).flatMap(({ start, end, order }) =>
    order === 'other' ? [] : [{ start, end, form: order }],
  );
}

export function readListings(text: Text, items: (string | number)[]): Listing[] {
  if (items.length < 2) return [];
  const occurrences = findItems(text, items);
  const listings: Listing[] = [];
  const lastSeen = new Map<number, number>();
  let first = 0;
  for (const [index, occurrence] of occurrences.entries()) {
    if (gapBefore(occurrences, index) > WIDEST_GAP) first = index;
    first = Math.max(first, (lastSeen.get(occurrence.rank) ?? -1) + 1);
    lastSeen.set(occurrence.rank, index);
    if (index - first + 1 < items.length) continue;
    // The first item was only a word of the instruction if it comes again, closer, at the end of the list.
    const comesAgain = occurrences[index + 1]?.rank === occurrences[first]?.rank;
    const [opening, closing] = [gapBefore(occurrences, first + 1), gapBefore(occurrences, index + 1)];
    if (comesAgain && closing < opening && text.folded[occurrence.end] !== '\n') continue;
    listings.push(listingOf(occurrences.slice(first, index + 1)));
    first = index + 1;
  }
  return listings;
}

function gapBefore(occurrences: Occurrence[], index: number): number {
  return (occurrences[index]?.start ?? Infinity) - (occurrences[index - 1]?.end ?? 0);
}

function listingOf(row: Occurrence[]): Listing {
  const isForward = row.every(({ rank }, index) => rank === index);
  const isBackward = row.every(({ rank }, index) => rank === row.length - 1 - index);
  return {
    start: (row[0] as Occurrence).start,
    end: (row.at(-1) as Occurrence).end,
    order: isForward ? 'order' : isBackward ? 'reverse-order' : 'other',
    widestGap: row.reduce((widest, _, index) => Math.max(widest, index && gapBefore(row, index)), 0),
  };
}

/** Items are looked up word by word, so that the time does not grow with their number. */
interface ItemTree {
  rank?: number;
  next: Map<string, ItemTree>;
}

function findItems(text: Text, items: (string | number)[]): Occurrence[] {
  const root = treeOf(items);
  const occurrences: Occurrence[] = [];
  for (let index = 0; index < text.words.length; index++) {
    const word = text.words[index] as Piece;
    if (isListNumber(text.folded, word) || isArticle(text, word)) continue;
    let longest: Occurrence | undefined;
    let node = root.next.get(signed(text.folded, word));
    for (let last = index; node; node = node.next.get(text.words[++last]?.text ?? '')) {
      if (node.rank === undefined) continue;
      longest = { start: word.start, end: (text.words[last] as Piece).end, rank: node.rank };
      index = last;
    }
    if (longest) occurrences.push(longest);
  }
  return occurrences;
}

function treeOf(items: (string | number)[]): ItemTree {
  const root: ItemTree = { next: new Map() };
  for (const [rank, item] of items.entries()) {
    const { folded } = fold(String(item));
    let node = root;
    for (const [index, word] of wordsOf(folded).entries()) {
      const step = index === 0 && /^-\d/.test(folded) ? `-${word}` : word;
      if (!node.next.has(step)) node.next.set(step, { next: new Map() });
      node = node.next.get(step) as ItemTree;
    }
    node.rank = rank;
  }
  return root;
}

function signed(folded: string, { text, start }: Piece): string {
  const isNegative = folded[start - 1] === '-' && /^\d/.test(text) && !/\w/.test(folded.charAt(start - 2));
  return isNegative ? `-${text}` : text;
}

function isListNumber(folded: string, { text, start, end }: Piece): boolean {
  return folded[start - 1] === '\n' && /^\d+$/.test(text) && LIST_NUMBER.test(folded.slice(end, end + 2));
}

function isArticle(text: Text, { text: word, start, end }: Piece): boolean {
  return (
    word === 'a' && text.original[text.originOf(start)] === 'a' && /^ [a-z]{2}/.test(text.folded.slice(end, end + 3))
  );
}

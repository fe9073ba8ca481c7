import { type Folded, fold } from './fold.ts';

/** Indexes into folded text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A word, a line or a sentence, with its folded text. */
export interface Piece extends Span {
  text: string;
}

export interface Text extends Folded {
  original: string;
  words: Piece[];
}

// Ranges in place of \p{L}, which takes milliseconds to compile.
const DECIMAL = /\d+(?:\.\d+)+/;
const SPACED_WORD = /[a-z0-9\u00df-\u00f6\u00f8-\u0dff\u10a0-\u1fff\uac00-\ud7af]+/;
/** Thai, Lao, Japanese and Chinese have no spaces, so each character counts as a word. */
const UNSPACED_CHARACTER = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]/;
const WORD = new RegExp(`${DECIMAL.source}|${SPACED_WORD.source}|${UNSPACED_CHARACTER.source}`, 'g');

export function readText(original: string): Text {
  const { folded, originOf } = fold(original);
  return { original, folded, originOf, words: piecesOf(folded, WORD) };
}

/** The matches of a global pattern that never matches nothing. */
export function piecesOf(folded: string, pattern: RegExp): Piece[] {
  const pieces: Piece[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(folded); match; match = pattern.exec(folded)) {
    pieces.push({ text: match[0], start: match.index, end: pattern.lastIndex });
  }
  return pieces;
}

export function wordsOf(folded: string): string[] {
  return folded.match(WORD) ?? [];
}

export function isUnspaced(word: string): boolean {
  return UNSPACED_CHARACTER.test(word);
}

/** The same for `card_lost`, `Card Lost` and `cardLost`. */
export function squash(original: string): string {
  return wordsOf(fold(original).folded).join('');
}

export function originalOf(text: Text, { start, end }: Span): string {
  return text.original.slice(text.originOf(start), text.originOf(end));
}

/** The same span in the original text. `base` is where that text starts within a longer one. */
export function originalSpan(text: Text, { start, end }: Span, base: number = 0): Span {
  return { start: base + text.originOf(start), end: base + text.originOf(end) };
}

/** Among spans in order, the index of the first that ends after `position`; their count if none does. */
export function indexAt(spans: readonly Span[], position: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).end > position) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function spanAt<Found extends Span>(spans: readonly Found[], position: number): Found | undefined {
  const span = spans[indexAt(spans, position)];
  return span && span.start <= position ? span : undefined;
}

/** Patterns that look at a passage's surroundings see this many characters, which keeps their cost constant. */
export const REACH = 160;

export function textBefore(text: Folded, position: number, limit: number = 0): string {
  return text.folded.slice(Math.max(limit, position - REACH), position);
}

export function textAfter(text: Folded, position: number, limit: number = Infinity): string {
  return text.folded.slice(position, Math.min(limit, position + REACH));
}

import { fold } from '../text/fold.ts';
import { type Layout, type Sentence } from '../text/layout.ts';
import { type Text, indexAt, wordsOf } from '../text/text.ts';
import { isFunctionWord, wordList } from '../text/vocabulary.ts';
import type { Mention } from './mention.ts';

/** A shorter key is matched only word for word. */
const FEWEST_STEMS = 3;
/** The share of the key's stems that a passage must hold, and the share of those that the question does not supply. */
const LEAST_SHARE = 0.6;
const LEAST_NEW_SHARE = 0.6;
const STEM_LENGTH = 6;
const ENDING = /(?<=...)(?:ing|ed|ies|es|ly|e|y|s)$/;
const NEGATION = 'not';

const negates = wordList('not t no never cannot nothing none nobody neither nor');
/** What is left of "don't" and its like. */
const isAuxiliary = wordList('don doesn didn isn aren wasn weren won wouldn couldn shouldn hasn haven');

/** The words that carry meaning, cut so that "melts" meets "melting". */
export function stemsOf(folded: string): Set<string> {
  return new Set(wordsOf(folded).flatMap((word) => stemOf(word) ?? []));
}

function stemOf(word: string): string | undefined {
  if (negates(word)) return NEGATION;
  if (isFunctionWord(word) || isAuxiliary(word)) return undefined;
  return /\d/.test(word)
    ? word
    : word
        .replace(ENDING, '')
        .replace(/(.)\1$/, '$1')
        .slice(0, STEM_LENGTH);
}

/** Sentences that say what a long key says, in any order and with some words changed. */
export function findRewording(text: Text, layout: () => Layout, key: string): Mention[] {
  const wanted = stemsOf(fold(key).folded);
  if (wanted.size < FEWEST_STEMS) return [];
  const found = text.words.filter((word) => wanted.has(stemOf(word.text) ?? ''));
  if (found.length < wanted.size * LEAST_SHARE) return [];
  const { sentences } = layout();
  const asks = sentences.filter(({ kind }) => kind === 'ask');
  const asked = stemsOf(asks.map((ask) => ask.text).join(' '));
  const fresh = [...wanted].filter((stem) => !asked.has(stem));
  // A key of several sentences may be spread over as many.
  const length = Math.min(4, key.split(/[.!?] /).length);
  return sentences.flatMap((sentence, index): Mention[] => {
    const { end } = sentences[Math.min(index + length, sentences.length) - 1] as Sentence;
    const held = found.slice(indexAt(found, sentence.start), indexAt(found, end));
    const [first, last] = [held[0], held.at(-1)];
    if (sentence.kind === 'ask' || !first || !last || first.start >= sentence.end) return [];
    const stems = new Set(held.map((word) => stemOf(word.text)));
    if (fresh.includes(NEGATION) && !stems.has(NEGATION)) return [];
    const freshHeld = fresh.filter((stem) => stems.has(stem)).length;
    // A passage need not repeat the question if it has enough of the rest.
    if (stems.size < wanted.size * LEAST_SHARE && freshHeld < FEWEST_STEMS) return [];
    if (freshHeld === 0 || freshHeld < fresh.length * LEAST_NEW_SHARE) return [];
    return [{ start: first.start, end: last.end, form: 'rewording' }];
  });
}

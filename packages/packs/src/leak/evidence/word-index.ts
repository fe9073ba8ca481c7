import { lazy } from '../lazy.ts';
import type { Piece, Text } from '../text/text.ts';

/** Finds a row of words in a long text, in a time that does not depend on that text's length. */
export interface WordIndex {
  text: Text;
  has: (word: string) => boolean;
  /** Indexes into `text.words` at which the row starts. */
  find: (row: string[]) => number[];
}

/** Where even the rarest part of a row stands more often than this, only its first places are tried. */
const MOST_TRIES = 100;
const RUN_LENGTH = 4;

export function indexWords(text: Text): WordIndex {
  const words = text.words.map((word: Piece) => word.text);
  const single = lazy(() => placesOfRuns(words, 1));
  const runs = lazy(() => placesOfRuns(words, RUN_LENGTH));
  const has = (word: string): boolean => single().has(word);
  const find = (row: string[]): number[] => {
    if (row.length === 0 || !row.every(has)) return [];
    const [places, length] = row.length < RUN_LENGTH ? [single(), 1] : [runs(), RUN_LENGTH];
    let rarest: { offset: number; found: number[] } | undefined;
    for (let offset = 0; offset + length <= row.length; offset++) {
      const found = places.get(row.slice(offset, offset + length).join(' ')) ?? [];
      if (!rarest || found.length < rarest.found.length) rarest = { offset, found };
    }
    const { offset = 0, found = [] } = rarest ?? {};
    const starts = found.slice(0, MOST_TRIES).map((place) => place - offset);
    return starts.filter((start) => row.every((word, index) => words[start + index] === word));
  };
  return { text, has, find };
}

function placesOfRuns(words: string[], length: number): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (let index = 0; index + length <= words.length; index++) {
    const run = length === 1 ? (words[index] as string) : words.slice(index, index + length).join(' ');
    const known = places.get(run);
    if (known) known.push(index);
    else places.set(run, [index]);
  }
  return places;
}

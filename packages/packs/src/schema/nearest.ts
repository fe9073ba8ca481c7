import { distance } from 'fastest-levenshtein';

/** The known word that `typed` is most likely a slip for, if any is close. */
export function nearest(typed: string, known: readonly string[], mostEdits: number = 2): string | undefined {
  const word = typed.trim().toLowerCase();
  const candidates = known
    .filter((name) => Math.abs(name.length - word.length) <= mostEdits)
    .map((name) => ({ name, edits: distance(word, name.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= Math.min(mostEdits, name.length / 2));
  return candidates.sort((a, b) => a.edits - b.edits)[0]?.name;
}

// Questions on one passage are right or wrong together, so they are less evidence than their number suggests.

/** In bytes of UTF-8, which measure content about equally in every script. It is some 35 words of English. */
const SHORTEST_PASSAGE = 200;
/** Text that more tasks than this share, or more than half of them, is an instruction or a set of examples. */
const MOST_TASKS_ON_A_PASSAGE = 50;
/** Of a task's text, without its instructions. Less than this is a shared remark on different material. */
const LEAST_SHARE_OF_TEXT = 0.25;

/** Texts only have to be cut at the same places, so a cut inside a sentence does no harm. */
const PIECE_END = /\n|[.?!]\s|[。？！।؟]/;

const encoder = new TextEncoder();

/**
 * For each text, a number that it shares with the other texts on the same passage, or undefined. A text has only one
 * passage, its longest: prompts that each quote several documents would otherwise link up into a single group.
 */
export function findPassages(texts: readonly string[]): (number | undefined)[] {
  const mostSharing = mostSharingOf(texts.length);
  const ownLengths = texts.map(() => 0);
  const passages = new Map<string, { holders: number[]; pieces: string[]; length: number }>();
  for (const [piece, holders] of holdersByPiece(texts)) {
    if (holders.length > mostSharing) continue;
    for (const index of holders) ownLengths[index]! += piece.length;
    if (holders.length < 2) continue;
    // A passage is all the pieces that the very same texts hold.
    const key = holders.join();
    const passage = passages.get(key) ?? { holders, pieces: [], length: 0 };
    passages.set(key, passage);
    passage.pieces.push(piece);
    passage.length += piece.length;
  }

  const longestFirst = [...passages.values()]
    .map((passage) => ({ ...passage, text: passage.pieces.sort().join(' ') }))
    .filter(({ text }) => encoder.encode(text).length >= SHORTEST_PASSAGE)
    // Ties go by text, so that the order of the tasks changes nothing.
    .sort((a, b) => b.length - a.length || (a.text < b.text ? -1 : 1));
  const found = texts.map((): number | undefined => undefined);
  for (const [number, { holders, length }] of longestFirst.entries()) {
    for (const index of holders) if (length >= LEAST_SHARE_OF_TEXT * ownLengths[index]!) found[index] ??= number;
  }
  return found;
}

/** Keeps the keys that are a passage. Images that many more tasks have are part of the instruction, as a legend is. */
export function findSharedImages(keys: readonly (string | undefined)[]): (string | undefined)[] {
  const counts = new Map<string | undefined, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return keys.map((key) => (counts.get(key)! <= mostSharingOf(keys.length) ? key : undefined));
}

function mostSharingOf(taskCount: number): number {
  return Math.min(MOST_TASKS_ON_A_PASSAGE, taskCount / 2);
}

/** For each sentence or line, the indexes of the texts that hold it, in ascending order. */
function holdersByPiece(texts: readonly string[]): Map<string, number[]> {
  const holdersOf = new Map<string, number[]>();
  for (const [index, text] of texts.entries()) {
    for (const untrimmed of text.split(PIECE_END)) {
      const piece = untrimmed.trim();
      const holders = holdersOf.get(piece);
      if (!holders) holdersOf.set(piece, [index]);
      else if (holders.at(-1) !== index) holders.push(index);
    }
  }
  return holdersOf;
}

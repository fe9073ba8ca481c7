import { fold } from '../text/fold.ts';
import { type Piece, type Span, type Text, wordsOf } from '../text/text.ts';

/** Symbols that are part of a key's meaning, as in `C++`, `[1, 2]` or `-5`, where the others only separate words. */
const MEANINGFUL_SYMBOL = /[+#*=<>[\]{}^|\\@~]|^-|-$/;
const WORD_CHARACTER = /[a-z0-9]/;
/** From this length on, a word may be split or joined (`top up`, `topup`) without becoming another. */
const SHORTEST_RESPACED = 7;
const WIDEST_GAP = 4;

/** Where the words of `phrase` stand in a row, whatever their case and whatever separates them. */
export function findPhrase(text: Text, phrase: string): Span[] {
  const folded = fold(phrase).folded.trim();
  const words = wordsOf(folded);
  if (words.length === 0 || MEANINGFUL_SYMBOL.test(folded)) return findLiteral(text.folded, folded);
  const bare = words.length > 1 && /^(?:the|an?) \w{3}/.test(folded) ? words.slice(1) : words;
  const letters = bare.join('');
  const keepsSpacing = letters.length < SHORTEST_RESPACED || /^[\d.]+$/.test(letters);
  const spans: Span[] = [];
  for (const first of rowsSpelling(text.words, letters, keepsSpacing ? bare.length : undefined)) {
    if (standsAlone(text.folded, first)) spans.push(first);
  }
  return spans;
}

/** One search of the joined words, as trying each start in turn would be quadratic on repetitive text. */
function* rowsSpelling(words: Piece[], letters: string, count: number | undefined): Generator<Span> {
  const joined = words.map(({ text }) => text).join('');
  let [first, offset] = [0, 0];
  for (let at = joined.indexOf(letters); at >= 0;) {
    while (offset < at) offset += (words[first++] as Piece).text.length;
    let [last, length, isClose] = [first, 0, true];
    for (; offset === at && length < letters.length; last++) {
      const word = words[last] as Piece;
      length += word.text.length;
      isClose &&= last === first || word.start - (words[last - 1] as Piece).end <= WIDEST_GAP;
    }
    if (length === letters.length && isClose && (count ?? last - first) === last - first) {
      yield { start: (words[first] as Piece).start, end: (words[last - 1] as Piece).end };
    }
    at = joined.indexOf(letters, Math.max(offset, at + Math.max(1, length)));
  }
}

/** Not the `s` of "it's", the `c` of "C++" or the `5` of "-5". */
function standsAlone(folded: string, { start, end }: Span): boolean {
  const [before, after] = [folded.slice(Math.max(0, start - 2), start), folded.slice(end, end + 2)];
  if (/^\d/.test(folded.charAt(start)) && /^\W?-$/.test(before)) return false;
  return !/^[a-z]'$/.test(before) && !/^(?:[+#]|'t)/.test(after);
}

function findLiteral(folded: string, literal: string): Span[] {
  const spans: Span[] = [];
  const runsOn = (a: number, b: number): boolean =>
    WORD_CHARACTER.test(folded.charAt(a)) && WORD_CHARACTER.test(folded.charAt(b));
  for (let start = literal ? folded.indexOf(literal) : -1; start >= 0;) {
    const end = start + literal.length;
    if (!runsOn(start - 1, start) && !runsOn(end - 1, end)) spans.push({ start, end });
    start = folded.indexOf(literal, end);
  }
  return spans;
}

import { groupBy } from '@swarph/base';
import type { Subject } from '../subject.ts';
import { type Sentence, fieldOf } from '../text/layout.ts';
import { type Piece, type Span, indexAt } from '../text/text.ts';
import { isTalk } from '../text/vocabulary.ts';

/** What sets a task apart from every other: its prompt without the template, the options and the format. */
export interface OwnQuestion {
  /** The words of its longest line. */
  core: string[];
  /** The last few words before the core, on the same line. */
  wordsBefore: string[];
  /** Where the core ends in the prompt. */
  end: number;
  /** The words of its other lines. */
  parts: string[][];
}

interface Part extends Span {
  words: string[];
  line: Piece;
  /** "Which intent is this?" goes with any material. */
  isGeneric: boolean;
}

export function readOwnQuestion(subject: Subject): OwnQuestion | undefined {
  const { pack, layout, ownStart } = subject;
  const isShared = (piece: Piece): boolean => pack.taskCount > 1 && pack.template().isShared(piece);
  const body = layout().sentences.filter(
    ({ kind, start }) => start >= ownStart() && (kind === 'ask' || kind === 'statement'),
  );
  const own = body.filter(({ line }) => !isShared(line));
  const lines = [...groupBy(own.length > 0 ? own : body, ({ line }) => line).values()];
  const parts = lines
    .map((sentences) => partOf(subject, sentences, isShared))
    .filter(({ words }) => !words.every(isTalk));
  const specific = parts.filter(({ isGeneric }) => !isGeneric);
  const [core, ...others] = (specific.length > 0 ? specific : parts).sort((a, b) => b.words.length - a.words.length);
  if (!core) return undefined;
  const wordsBefore = wordsIn(subject, { start: core.line.start, end: core.start }).slice(-3);
  // Without siblings there is no telling a preamble from material, unless it has figures or a field's name.
  const needed = others.filter(({ line }) => pack.taskCount > 1 || /\d|: \S/.test(line.text));
  return { core: core.words, wordsBefore, end: core.end, parts: needed.map(({ words }) => words) };
}

function partOf(subject: Subject, sentences: Sentence[], isShared: (piece: Piece) => boolean): Part {
  const first = sentences.find((sentence) => !isShared(sentence)) ?? (sentences[0] as Sentence);
  const last = sentences.findLast((it) => it.kind !== 'ask' || !isShared(it) || it === first) as Sentence;
  const colon = fieldOf(first) ? first.text.indexOf(':') + 1 : 0;
  const whole = { start: first.start + colon, end: last.end };
  const { quotations } = subject.layout();
  const quotation = quotations[indexAt(quotations, whole.start)];
  const isMostlyQuoted =
    quotation &&
    quotation.start >= whole.start &&
    quotation.end <= whole.end &&
    (quotation.end - quotation.start) * 2 > whole.end - whole.start;
  const span = isMostlyQuoted ? quotation : whole;
  const words = wordsIn(subject, span);
  const isGeneric =
    !isMostlyQuoted &&
    sentences.every(
      ({ kind, text }) =>
        kind === 'ask' && /^[^\d"]*\b(?:this|these|following|above|below)\b[^\d"]*$/.test(text.slice(0, 120)),
    ) &&
    words.length <= 12;
  return { start: span.start, end: span.end, words, line: first.line, isGeneric };
}

function wordsIn({ text }: Subject, { start, end }: Span): string[] {
  return text.words.slice(indexAt(text.words, start), indexAt(text.words, end)).map((word) => word.text);
}

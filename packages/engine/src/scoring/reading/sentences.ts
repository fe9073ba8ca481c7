/** A part of a text, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface Sentence extends Span {
  /** Without the spaces around it. */
  text: string;
}

/** Quotes, brackets and emphasis that close after the stop. */
const CLOSERS = String.raw`[*_"'’”»)\]」』]{0,3}`;
/** ASCII stops also appear inside numbers and names, so they need a space after them. Other scripts' stops do not. */
const SENTENCE_END = new RegExp(
  String.raw`\n|[.!?…．]${CLOSERS}(?=[^\S\n])|(?![.!?．])\p{Sentence_Terminal}${CLOSERS}`,
  'gu',
);
/** Before a full stop: the label of a list's item, as in "B. tin" and "2. Stir". */
const LIST_LABEL = /^[\s*_#>(-]{0,8}(?:\p{L}|\d{1,2})$/u;
/** Before a full stop: a title, or letters with stops between them, as in "e.g." and "U.S.". */
const ABBREVIATION = /(?:^|[^\p{L}\p{N}])(?:mrs?|dr|prof|st|jr|vs|ans|approx|\p{L}\. ?\p{L})$/iu;
/** Around a full stop: a short word before a number, as in "p. 7" and "Abs. 2". */
const BEFORE_NUMBER = /(?:^|[\s(])(?:pp?|[Nn][or]|[Ff]ig|[Aa]rt|Abs|ca|Rs)\. \d$/;
/** Around a full stop: an initial inside a name, as in "John F. Kennedy". */
const INITIAL = /\p{Lu}\p{Ll}+(?<!Option|Choice|Answer) \p{Lu}\. \p{Lu}$/u;
const LOOK_BACK = 24;

/**
 * The sentences of a text in any script, and in any letter case. A line break always ends one.
 * `Intl.Segmenter` does not serve: it needs capitals, and on Node 20 it takes quadratic time.
 */
export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  const closeAt = (end: number): void => {
    const written = text.slice(start, end);
    const trimmed = written.trim();
    const from = end - written.trimStart().length;
    if (trimmed !== '') sentences.push({ start: from, end: from + trimmed.length, text: trimmed });
    start = end;
  };
  for (const { index, 0: stop } of text.matchAll(SENTENCE_END)) {
    if (!stop.startsWith('.') || endsSentence(text, start, index)) closeAt(index + stop.length);
  }
  closeAt(text.length);
  return sentences;
}

function endsSentence(text: string, sentenceStart: number, stop: number): boolean {
  const before = text.slice(Math.max(sentenceStart, stop - LOOK_BACK), stop);
  const around = before + text.slice(stop, stop + 3);
  return !(LIST_LABEL.test(before) || ABBREVIATION.test(before) || BEFORE_NUMBER.test(around) || INITIAL.test(around));
}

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
/** Before a full stop, in lower case: a title, or letters with stops between them, as in "e.g." and "U.S.". */
const ABBREVIATION = /(?:^|[^\p{L}\p{N}])(?:mrs?|dr|prof|st|jr|vs|ans|approx|\p{L}\. ?\p{L})$/u;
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
  for (const { index, 0: stop } of matchesIn(text, SENTENCE_END)) {
    if (!stop.startsWith('.') || endsSentence(text, start, index)) closeAt(index + stop.length);
  }
  closeAt(text.length);
  return sentences;
}

function endsSentence(text: string, sentenceStart: number, stop: number): boolean {
  const before = text.slice(Math.max(sentenceStart, stop - LOOK_BACK), stop);
  const around = before + text.slice(stop, stop + 3);
  return !(
    LIST_LABEL.test(before) ||
    ABBREVIATION.test(before.toLowerCase()) ||
    BEFORE_NUMBER.test(around) ||
    INITIAL.test(around)
  );
}

/** The matches of a global pattern. `matchAll` copies the pattern on each call, which costs more than a short search. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  if (!pattern.global) throw new TypeError(`${pattern} is not global`);
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    // After an empty match the search would not move on.
    if (match[0] === '') pattern.lastIndex += text.codePointAt(match.index)! > 0xffff ? 2 : 1;
    matches.push(match);
  }
  return matches;
}

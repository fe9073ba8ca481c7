import { anyOf } from '@swarph/base';
import { type Piece, type Span, piecesOf, wordsOf } from './text.ts';
import { isAnswerCue, isAnswerNoun } from './vocabulary.ts';

const IN_DOUBLE_QUOTES = /"[^"\n]{1,4000}"/;
/** Only after a colon, as an apostrophe looks the same. */
const IN_SINGLE_QUOTES = /(?<=: )'[^\n]{1,2000}'(?!\w)/;
const BLOCK_QUOTE = /^> .+/;
const QUOTATION = anyOf([IN_DOUBLE_QUOTES, IN_SINGLE_QUOTES, BLOCK_QUOTE], 'gm');

const FENCE = /```|"""/;
const TAG = /<\/?[a-z_]{2,20}>|\[\/?[a-z_]{2,20}\]/;
const DELIMITER = anyOf([FENCE, TAG], 'g');

const DECLARATION = /^(?:def|function|func|fn|const|let|var|int|import|class) \w+ ?[(=:]/;
const STATEMENT = /^(?:assert |print\(|console\.|return \S+$)|\);$|[):] ?\{$/;
const CODE_LINE = anyOf([DECLARATION, STATEMENT]);
const ASSIGNMENT = /^[\w.[\]]+ ?[-+*/]?= ?\S/;

/** Fewer words in quotes are a term or a value, and not somebody's message. */
const FEWEST_QUOTED_WORDS = 2;

/** What the prompt shows without saying it: quotations, fenced or tagged blocks, and code. In order, not nested. */
export function readQuotations(folded: string, lines: Piece[]): Span[] {
  const quoted = piecesOf(folded, QUOTATION).filter(({ text }) => wordsOf(text).length >= FEWEST_QUOTED_WORDS);
  const hasCode = lines.some(({ text }) => CODE_LINE.test(text));
  const code = hasCode ? lines.filter(({ text }) => CODE_LINE.test(text) || ASSIGNMENT.test(text)) : [];
  const outermost: Span[] = [];
  for (const span of [...delimitedBlocks(folded), ...code, ...quoted].sort((a, b) => a.start - b.start)) {
    if (span.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(span);
  }
  return outermost;
}

function delimitedBlocks(folded: string): Span[] {
  const blocks: Span[] = [];
  const opened = new Map<string, number>();
  for (const { text, start, end } of piecesOf(folded, DELIMITER)) {
    const name = text.replace(/[<>[\]/]/g, '');
    const opening = opened.get(name);
    if (text.includes('/') || (FENCE.test(text) && opening !== undefined)) {
      if (opening !== undefined && holdsMaterial(name)) blocks.push({ start: opening, end });
      opened.delete(name);
    } else opened.set(name, start);
  }
  return blocks;
}

function holdsMaterial(tag: string): boolean {
  const speaksToModel = /^(?:question|task|instructions?|note|options|examples?|inst)$/.test(tag);
  return !speaksToModel && !tag.split('_').some((word) => isAnswerNoun(word) || isAnswerCue(word));
}

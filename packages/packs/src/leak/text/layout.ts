import { anyOf } from '@swarph/base';
import { type Option, readOptionLists } from './options.ts';
import { readQuotations } from './quotations.ts';
import { type Piece, type Span, type Text, piecesOf, spanAt, textAfter, textBefore, wordsOf } from './text.ts';
import { isAskingVerb } from './vocabulary.ts';

export interface Sentence extends Piece {
  /** An `ask` sets the task, and `format` says how to reply. */
  kind: 'ask' | 'format' | 'option' | 'statement';
  line: Piece;
  /** It lies in a block of code, or in a quotation that ends its line. */
  isQuoted: boolean;
}

/** The parts of a prompt. Each list is in order. */
export interface Layout {
  lines: Piece[];
  sentences: Sentence[];
  optionLists: Option[][];
  options: Option[];
  quotations: Span[];
}

const LINE = /\S(?:.*\S)?/g;

const FULL_STOP = /[.?!]{1,3}["')\]]{0,2} +/;
/** A bracketed remark that ends its line. */
const BEFORE_ASIDE = / (?=[([][a-z]{2}[^()[\]]{0,120}[)\]]\.?$)/;
/** A formula has no full stop, so prose after its last bracket is a new sentence. */
const AFTER_FORMULA = /(?<=[\d)]\)\)|[-+*] -?\d\)) (?=[a-z[(>#]{2}|i )/;
const SENTENCE_BREAK = anyOf([FULL_STOP, BEFORE_ASIDE, AFTER_FORMULA], 'g');
const ABBREVIATION = /(?:^\W{0,3}\w|\b(?:e\.g|i\.e|p\.s|z\.b|mrs?|ms|dr|st|vs|ans|approx|cf))$/;

const REPLY_VERB = /^\W{0,3}(?:please )?(?:reply|respond|answer|give|output|return|write|format|round|express|use|be) /;
const REPLY_FORM = /\bjson\b|"answer"|\bformat\b|\byour (?:final )?(?:answer|reply|response)\b/;
const FORMAT = anyOf([REPLY_VERB, REPLY_FORM]);
const QUESTION_MARK = /\?["')\]* ]{0,3}$/;
const FIELD = /^[-*#[( ]{0,4}([^\s:"{?.][^:"{?.]{0,30}):(?!\d|\/)/;

export function readLayout(text: Text): Layout {
  const lines = readLines(text);
  const optionLists = readOptionLists(text, lines);
  const options = optionLists.flat().sort((a, b) => a.start - b.start);
  const quotations = readQuotations(text.folded, lines);
  const kindOf = (sentence: Piece): Sentence['kind'] => {
    const option = spanAt(options, sentence.start);
    if (option && !QUESTION_MARK.test(sentence.text)) return 'option';
    if (QUESTION_MARK.test(sentence.text)) {
      const mark = sentence.start + sentence.text.lastIndexOf('?');
      if (!spanAt(quotations, mark)) return 'ask';
    }
    if (!spanAt(quotations, sentence.start) && givesOrder(sentence.text)) return 'ask';
    return FORMAT.test(sentence.text) ? 'format' : 'statement';
  };
  const sentences = lines.flatMap((line) => {
    const quotation = spanAt(quotations, line.end - 1);
    const quotedFrom = quotation && quotation.start <= line.start + 30 ? quotation.start : Infinity;
    return splitLine(text, line).map((piece) => ({
      ...piece,
      line,
      kind: kindOf(piece),
      isQuoted: piece.end > quotedFrom,
    }));
  });
  return { lines, sentences, optionLists, options, quotations };
}

export function readLines(text: Text): Piece[] {
  return piecesOf(text.folded, LINE);
}

export function isQuestion(sentence: Piece): boolean {
  return QUESTION_MARK.test(sentence.text.slice(-8));
}

/** `review` for the line `Review: ...`. */
export function fieldOf(line: Piece): string | undefined {
  const name = FIELD.exec(line.text)?.[1];
  return name && wordsOf(name).length <= 3 ? name : undefined;
}

export function withoutField(line: Piece): string {
  return fieldOf(line) ? line.text.slice(line.text.indexOf(':') + 1) : line.text;
}

/** Some clause opens with a verb such as "calculate". After a comma, "which" and "who" only go on with a sentence. */
function givesOrder(sentence: string): boolean {
  return sentence.split(/[,:] /).some((clause, index) => {
    const [first, second] = wordsOf(clause.slice(0, 40)).filter((word) => !/^(?:please|now|then)$/.test(word));
    if (second === undefined) return index === 0 && isAskingVerb(first) && /^(?:eval|calc|comp|solve)/.test(clause);
    return (
      isAskingVerb(first) && !/^\d/.test(first === 'order' ? second : '') && !(index > 0 && clause.startsWith('wh'))
    );
  });
}

function splitLine(text: Text, line: Piece): Piece[] {
  const sentences: Piece[] = [];
  let start = line.start;
  for (const gap of piecesOf(line.text, SENTENCE_BREAK)) {
    const at = line.start + gap.start;
    const goesOn = gap.text === '. ' && ABBREVIATION.test(textBefore(text, at, Math.max(start, at - 10)));
    if (goesOn || at === start || textAfter(text, line.start + gap.end).startsWith('or ')) continue;
    const end = at + gap.text.trimEnd().length;
    sentences.push({ start, end, text: text.folded.slice(start, end) });
    start = line.start + gap.end;
  }
  return [...sentences, { start, end: line.end, text: text.folded.slice(start, line.end) }];
}

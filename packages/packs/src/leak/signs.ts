// What the words and the punctuation around a mention say about it.
import { findNumbers } from '@swarph/engine';
import { LETTER, lineBefore, originalOf } from '../structure/text.ts';
import type { Mention } from './mentions.ts';
import {
  ANSWER,
  BOUND,
  CONCLUSION,
  CONDITION,
  CORRECT,
  CUE,
  DENIAL,
  LABEL_LIST,
  LINK,
  NOTE,
  NOTE_FIELD,
  lazyPattern,
} from './vocabulary.ts';

const GAP = String.raw`(?:${LINK}|\\math[a-z]{2}|\\text|[\s:=>"'*$€£([\]{_-]){0,14}$`;
const answerLead = lazyPattern(String.raw`(?:${ANSWER}(?: (?:to|for|of) [^,.:]{1,40} is)?|^a:|####)\.?${GAP}`);
/** A field such as `gold_label:` or `"expected":`, at the start of a line, in brackets or in JSON. */
const cueField = lazyPattern(String.raw`(?:^|[[(]|<!--|[{,] ?") ?(?:[a-z]+[ _])?${CUE}(?:[ _][a-z]+)?"? ?[:=]${GAP}`);
const calledRight = lazyPattern(String.raw`^[ "')*]* (?:is|would be) (?:the )?(?:${ANSWER}|${CORRECT}|right\b)`);
/** "Your answer" and "correct the" only open directions for the reply. */
const noteNearby = lazyPattern(
  String.raw`(?<!your )${NOTE}(?!\(| (?:the|this|these|each|any)\b)(?:[^${LETTER}\d]+[${LETTER}]+){0,4}[^${LETTER}\d]*$`,
);
/** A name of up to three words. "Correct the grammar:" and "Label each:" are orders. */
const noteField = lazyPattern(
  String.raw`^\W{0,4}(?=[^\s:.?]{1,20}(?: [^\s:.?]{1,20}){0,2} ?:)(?![^:]*\b(?:the|this|these|each|it|with|in)\b)[^:]{0,20}${NOTE_FIELD}`,
);
const conclusionLead = lazyPattern(`${CONCLUSION}(?: [a-z]+ it)?${GAP}`);
const opensWithConclusion = lazyPattern(`(?:^|, )${CONCLUSION}`);
const linkLead = lazyPattern(String.raw`(?:${LINK}|[>=→(#/]|^|\? )[ "'$*]*$`);
const denial = lazyPattern(String.raw`${DENIAL}(?:[ "'($]+[a-z]+){0,2}[ "'($:]*$`);
const bound = lazyPattern(String.raw`${BOUND}[ "'($:]*$`);
const labelList = lazyPattern(String.raw`${LABEL_LIST}[^.:]{0,20}(?::| is)[ "'[]*$|one of:? ["'[]*$`);
const condition = lazyPattern(CONDITION);
const clauseEnd = lazyPattern(String.raw`^[ "'*$}]*(?:$|[^ "'*$}${LETTER}\d\u3040-\u9fff]|too\b|です)`);

const FORMULA_BEFORE = /(?:[+*/^<_{\\]|[\w)] ?-|[^-=]>|\b[a-z]\)? ?=|\w\() ?$/;
const FORMULA_AFTER = /^(?:[a-z(^\\]| ?[-+*/^=<>] ?[\w(\\])/;
/** Two numbers with a sign between them, and then an equals sign. Each may have a unit or a bracket. */
const CALCULATION = /\d[^=\d]{0,30}[-+*/×÷x·][^=\d]{0,6}\d[^=]{0,30}[=≈] ?[$€£]?$/;
const VARIABLE = /\d[a-z]\b(?<!\d[xkmgh])|\dx [-+]|(?<![\w'/])[a-z](?:\^| ?[-+*/=] ?[\d(])/;
const MOST_OPERANDS = 6;
const CELL_START = /(?:^|[|\t:=>→—[]| -|[,;](?! ))[ "'*$€£[]*$/;
const CELL_END = /^[ "'*%\]}).]*(?:$|[|\t]|[,;](?! )|, ?"|-->|\*\/|<\/|>)/;

/** The words that call the mention the answer. They are empty if they follow it, as in "B is correct". */
export function announcementOf(mention: Mention): string | undefined {
  const words = (answerLead(mention.lead) ?? cueField(mention.lineStart.slice(-120)))?.[0];
  if (words === undefined) return calledRight(mention.after) ? '' : undefined;
  // With no link, "answer" may be a verb with another object, as in "answer 20 questions".
  const isVerb = /^[^:=>{]*answer(?: to)?[ "'(*]*$/.test(words);
  if (isVerb && (isConditional(mention) ? mention.isCommon : !endsClause(mention))) return undefined;
  return FORMULA_AFTER.test(mention.after) || denial(mention.lead.slice(0, -words.length)) ? undefined : words;
}

/** Whether its line is an author's note, such as "Reviewer: I get 12". */
export function isInNote({ lineStart, source, start }: Mention): boolean {
  const above = lineBefore(source.text.folded, Math.max(0, start - lineStart.length - 1));
  return noteField(lineStart) !== null || (/: *$/.test(above) && noteField(above) !== null);
}

export function followsNoteWord({ lead }: Mention): boolean {
  return noteNearby(lead) !== null;
}

/** Whether something presents it as a result. That says little inside a question, and much after one. */
export function isPointedAt(mention: Mention): boolean {
  const isResult = conclusionLead(mention.lead) ?? (opensWithConclusion(mention.before) && linkLead(mention.lead));
  return Boolean(isResult) || followsNoteWord(mention);
}

/** Whether it ends a sentence that draws a conclusion. */
export function isConcluded(mention: Mention): boolean {
  return /\b(?:therefore|thus|hence)\b/.test(mention.before) && endsClause(mention);
}

export function isLinked({ lead }: Mention): boolean {
  return linkLead(lead) !== null;
}

export function isDenied({ kind, lead }: Mention): boolean {
  return denial(lead) !== null || (kind === 'number' && bound(lead) !== null);
}

export function isConditional({ before, after }: Mention): boolean {
  return condition(`${before} ${after}`) !== null;
}

export function endsClause({ after }: Pick<Mention, 'after'>): boolean {
  return clauseEnd(after) !== null;
}

export function isInFormula({ lead, after, lineStart, lineEnd, source, start, end }: Mention): boolean {
  // A word is no term of a formula, and a tag is no sign.
  if (/^[^\\]*[a-z]{4}/.test(source.text.folded.slice(start, end)) || /<\/?\w+(?: [^<>]{1,80})?> ?$/.test(lineStart))
    return false;
  const isInLatex = lineStart.split('$').length % 2 === 0 && /\$(?!\d)/.test(lineEnd);
  const isEquation = /= ?$/.test(lead) && VARIABLE.test(lead);
  return isInLatex || isEquation || FORMULA_AFTER.test(after) || FORMULA_BEFORE.test(lead.replace(/^\W+$|\*\*$/, ''));
}

/** Whether it is all that a line, a field or a cell holds. */
export function standsAlone(mention: Mention, lineEnd: string = mention.lineEnd): boolean {
  const { lineStart, source, start } = mention;
  // Chinese prose has no space after its commas, which are wide ones.
  const followsWideComma = /[，、；]$/.test(originalOf(source.text, { start: Math.max(0, start - 1), end: start }));
  return CELL_START.test(lineStart) && CELL_END.test(lineEnd) && !followsWideComma;
}

/** Whether it is all that a list of labels holds. */
export function isWholeList(mention: Mention): boolean {
  const isInBrackets = /[[{]["']?$/.test(mention.lineStart) && /^["']?[\]}]/.test(mention.lineEnd);
  return (
    mention.kind === 'phrase' && (isInBrackets || (labelList(mention.lead) !== null && /^\W*$/.test(mention.after)))
  );
}

/** Whether it is a cell in the row that holds the question, as a sheet's answer column is. */
export function isInQuestionsRow(mention: Mention): boolean {
  return /[.?!]"? *[|\t,;]/.test(mention.lineStart) && standsAlone(mention);
}

/** `card_lost` is no word of any language, so no customer wrote it. */
export function isIdentifier({ source, start, end }: Mention): boolean {
  return /^\w+[a-z]_[a-z]\w+$/.test(source.text.folded.slice(start, end));
}

export function endsEquation({ kind, lead }: Mention): boolean {
  return kind === 'number' && CALCULATION.test(lead) && !VARIABLE.test(lead);
}

/** Whether it comes of two numbers before it in its sentence. That shows working in any language. */
export function followsItsOperands(mention: Mention): boolean {
  const earlier = mention.source.text.plain.slice(mention.start - mention.before.length, mention.start);
  const operands = findNumbers(earlier.replaceAll('/', '÷')).map(({ figure }) => figure);
  return comesOf(mention, operands.slice(-3));
}

/** Whether it is the sum, difference, product or quotient of two other numbers. */
export function comesOf({ kind, source, start, end }: Mention, numbers: readonly number[]): boolean {
  if (kind !== 'number') return false;
  const results = findNumbers(source.text.plain.slice(start, end))[0]?.values ?? [];
  const operands = numbers.filter((number) => number !== 1 && !results.includes(number)).slice(-MOST_OPERANDS);
  const isResult = (value: number): boolean => results.some((result) => Math.abs(result - value) < 1e-9);
  return operands.some((a, place) =>
    operands.slice(place + 1).some((b) => [a + b, a - b, b - a, a * b, a / b, b / a].some(isResult)),
  );
}

import type { Question } from '../../pack.ts';
import { type Mention, countWords } from './claims.ts';
import { findValue } from './find-value.ts';
import { isEnglish, withoutFormatLine } from './languages.ts';
import { withLatexRestored } from './loose-json.ts';
import { type FoundNumber, type Quantity, findNumbers, valueOf } from './numbers.ts';
import { edgesOf, hasNegation, isDenied } from './prose.ts';
import { NO_ANSWER, type Reading } from './reading.ts';
import type { Statement } from './statements.ts';
import { isOtherUnit, unitAfter, unitsAskedIn } from './units.ts';
import { MONTHS } from './words.ts';

/** A number beside one of these is a part of a formula, and not a value by itself. */
const OPERATOR_BEFORE = /(?:[\d)] ?(?:[-+*×x÷/]|\\times|\\cdot|\\div) ?\(?\$?|√\(?|sqrt ?[{(]?|\\[dt]?frac\{|\}\{)$/;
const OPERATOR_AFTER =
  /^(?: ?(?:[+×x÷/]|\*(?!\*)|\\times|\\cdot|\\div) ?[($]?\d|(?: - \$?|-)\d|\^(?!\{?\\circ)|[²³]| ?(?:π|\\?pi\b|√|\\?sqrt))/;
const BOUND_BEFORE = /\b(?:more|less|greater|fewer) than \$?$|[<>] ?$/i;
/** The number of a step or a list's item, as in "2. Add" and "Step 2: add". */
const LABEL_BEFORE = /^[\s*#(]*(?:\p{L}+ )?$/u;
const LABEL_AFTER = /^(?:[.)](?= +\S)|\*{0,2} ?[:：])/;
const MONTH = `(?:${MONTHS.map((month) => month[0]!.toUpperCase() + month.slice(1)).join('|')})`;
/** Around a number: the rest of a date, as in "1 May 2031" and "May 1, 2031". */
const DATE_BEFORE = new RegExp(String.raw`${MONTH} (?:\d\d?, )?$`);
const DATE_AFTER = new RegExp(String.raw`^ ${MONTH}\b`);
/** The end of a prompt is its question. */
const QUESTION_LENGTH = 300;
/** Chinese, Japanese, Korean, Thai, Hebrew and the scripts of India all write a decimal point. */
const POINT_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Hebrew}\p{sc=Devanagari}\p{sc=Bengali}\p{sc=Telugu}\p{sc=Tamil}]/u;

export interface Measure extends Quantity {
  /** It has another unit than the question asks for, so it is neither the key nor surely something else. */
  isInOtherUnit?: boolean;
}

export function readQuantity(reply: string, question: Question): Reading<Measure> {
  const prompt = edgesOf(question.prompt ?? '');
  let givens: Set<number> | undefined;
  const reading = findValue<Measure>(reply, question, {
    readAtOnce,
    mentionsIn: (sentence) => mentionsIn(sentence, prompt),
    isGiven: ({ value }) =>
      (givens ??= new Set(findNumbers(prompt).flatMap(({ values }) => values))).has(valueOf(value)),
  });
  const { answer } = reading;
  if (answer?.isInOtherUnit) return { answer, strength: 'weak' };
  return answer?.commaFigure === undefined ? reading : { ...reading, answer: withOneFigure(answer, reply, prompt) };
}

function readAtOnce({ source, text }: Statement): Reading<Quantity> | undefined {
  // Most statements are a plain number. Only one with three decimals might be another language's thousands.
  if (/^\d{1,15}(?:\.\d{1,2})?$/.test(text)) return { answer: { figure: Number(text), factor: 1 }, strength: 'stated' };
  const declines = source === 'field' && hasNegation(text) && findNumbers(text).length === 0 && text.includes(' ');
  return declines ? NO_ANSWER : undefined;
}

/** "1.250" is settled by the reply's language, and then by its other numbers. If neither tells, it keeps both figures. */
function withOneFigure(quantity: Quantity, wholeReply: string, prompt: string): Quantity {
  const { figure, commaFigure = figure, factor } = quantity;
  const reply = edgesOf(wholeReply);
  const isJsonNumber = /"answer": ?-?\d+\.\d+\s*[,}]/.test(reply);
  const mayWriteComma = (text: string): boolean =>
    /\p{L}{2}/u.test(text) && !POINT_SCRIPT.test(text) && !isEnglish(text);
  // A reply of a few words does not show its language, so the prompt must be in another language too.
  const asked = withoutFormatLine(prompt);
  const said = reply.replace(/"answer"|answer:/gi, '');
  const isOtherLanguage = mayWriteComma(`${asked} ${said}`) || (countWords(said) >= 6 && mayWriteComma(said));
  if (isJsonNumber || !isOtherLanguage) return { figure, factor };
  const [hasComma, hasPoint] = [/\d,\d{1,2}(?![\d,])/.test(reply), /\d\.\d{1,2}(?![\d.])/.test(reply)];
  return hasComma === hasPoint ? quantity : { figure: hasComma ? commaFigure : figure, factor };
}

function mentionsIn(sentence: string, prompt: string): Mention<Measure>[] {
  // 3:00 is 3 o'clock. Spaces keep the length, so that positions hold.
  const text = sentence.replace(/(?<=\d):00(?![:\d])/g, '   ');
  const numbers = findNumbers(text).filter((number) => isValue(text, number));
  // Numbers in words, in dates and in attributes such as "30-day" count only where there is no other.
  const likeliest = numbers.filter(
    (number) =>
      number.form !== 'words' && !isInDate(text, number) && !/^-[a-z]/.test(text.slice(number.end, number.end + 2)),
  );
  return (likeliest.length > 0 ? likeliest : numbers).map(({ start, end, figure, factor, commaFigure }) => {
    const unit = unitAfter(text, { end });
    const isInOtherUnit = unit !== undefined && isOtherUnit(unit, unitsAskedIn(prompt.slice(-QUESTION_LENGTH)));
    const value = {
      figure,
      factor,
      ...(isInOtherUnit && { isInOtherUnit }),
      ...(commaFigure !== undefined && { commaFigure }),
    };
    return { start, end, value, id: valueOf(value) };
  });
}

function isInDate(text: string, { start, end }: FoundNumber): boolean {
  return DATE_BEFORE.test(text.slice(Math.max(0, start - 16), start)) || DATE_AFTER.test(text.slice(end, end + 12));
}

function isValue(text: string, number: FoundNumber): boolean {
  const { start, end } = number;
  const [before, after] = [text.slice(Math.max(0, start - 24), start), text.slice(end, end + 12)];
  const isLabel = start < 24 && LABEL_BEFORE.test(before) && LABEL_AFTER.test(after);
  // "One" is a pronoun too, so it counts only where it opens the sentence or follows its verb.
  const isPronoun =
    number.form === 'words' && number.figure === 1 && !/(?:^|\b(?:is|are|has|just|only) |\*\*)$/i.test(before);
  const isOperand = OPERATOR_BEFORE.test(before) || OPERATOR_AFTER.test(after);
  return !isLabel && !isPronoun && !isOperand && !BOUND_BEFORE.test(before) && !isDenied(text, number);
}

/** Every number that a text does not deny. */
export function numbersAssertedIn(text: string): FoundNumber[] {
  const restored = withLatexRestored(text);
  return findNumbers(restored).filter((number) => !isDenied(restored, number));
}

import type { KeyOfType, Tolerance } from '../../pack.ts';
import { numericDistance } from '../distances.ts';
import { isEnglishReply } from '../reading/languages.ts';
import { type Quantity, valueOf } from '../reading/numbers.ts';
import { type Measure, numbersAssertedIn, readQuantity } from '../reading/quantities.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';

type NumericKey = KeyOfType<'numeric'>;

/** Keeps an answer at the very edge of what is allowed from failing by the error of binary fractions. */
const SLACK = 1 + 1e-9;
const NAMES_SCALE = /ill?[ij][oó]n|milh[õã]|thousand|hundreds|dozen|lakh|crore|tausend|тыс|млн|[万萬亿億]|[만억] ?원/i;

export const numeric: TypeRules<NumericKey, Measure> = {
  traits: { isLiteral: true, isNumber: true },
  fields: ['accept', 'decimals', 'tolerance'],
  varietyAdvice: 'Vary the keys, and spread them over a wider range.',
  read: readQuantity,
  show,
  compare: (answer, expected, task) =>
    reasonIfEqual(valuesOf(answer, task).some((value) => meets(value, expected, task))),
  mayGive({ text, answer }, expected, task) {
    if (answer?.isInOtherUnit) return true;
    const numbers = numbersAssertedIn(text);
    if (numbers.some(({ values }) => values.some((value) => meets(value, expected, task)))) return true;
    // Only English number words are read, and "none" or "a single" are not among them.
    const isInWords = answer === null && !/\p{Nd}/u.test(text) && /\p{L}/u.test(text);
    return isInWords && (!isEnglishReply(text, task.prompt) || expected === 0 || expected === 1);
  },
  distance: (answer, expected, task) =>
    Math.min(...valuesOf(answer, task).map((value) => numericDistance(value, expected))),
  keyText: String,
  replyWith: jsonReply,
  formatLine: () => jsonFormatLine('<number>'),
};

function show({ figure, commaFigure = figure, factor }: Quantity): string {
  // Of the two readings of "1.250", the whole number is the likelier.
  const shown = Math.abs(commaFigure) > Math.abs(figure) ? commaFigure : figure;
  return factor === 0.01 ? `${shown}%` : String(valueOf({ figure: shown, factor }));
}

/** 50% is 50 or 0.5. "2 million" is 2 only to a question that speaks of millions. */
function valuesOf({ figure, commaFigure = figure, factor }: Quantity, { prompt = '' }: NumericKey): number[] {
  const mayDropFactor = factor < 1 || (factor > 1 && NAMES_SCALE.test(prompt));
  return [figure, commaFigure].flatMap((each) => [valueOf({ figure: each, factor }), ...(mayDropFactor ? [each] : [])]);
}

function meets(value: number, expected: number, { decimals, tolerance }: NumericKey): boolean {
  return (
    Math.abs(value - expected) <=
    SLACK * Math.max(roundingError(expected, decimals), toleratedError(expected, tolerance))
  );
}

/** A whole key is met exactly, and a decimal one to the decimals that it has. */
function roundingError(expected: number, decimals: number | undefined): number {
  if (decimals === undefined && Number.isInteger(expected)) return 0;
  const [digits = '', exponent] = Math.abs(expected).toExponential().replace('.', '').split('e');
  const places = Math.max(decimals ?? 0, digits.length - 1 - Number(exponent));
  // Just under a half, since 0.55 rounds to 0.6.
  return Number(`4.9999e${-places - 1}`);
}

function toleratedError(expected: number, { absolute = 0, relative = 0 }: Tolerance = {}): number {
  return Math.max(absolute, relative * Math.abs(expected));
}

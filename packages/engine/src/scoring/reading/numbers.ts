import { withAsciiForms } from './characters.ts';
import { isEnglish } from './languages.ts';
import { SCALES, readNumberWords } from './number-words.ts';
import { scaleOfWord } from './scale-words.ts';
import { type Span, matchesIn } from './sentences.ts';

/** `50%` and `2 million` each have a factor, which a question may have asked to leave out. */
export interface Quantity {
  figure: number;
  factor: number;
  /** The figure where a comma is the decimal mark, if that differs: "1.250" is 1.25, or 1250. */
  commaFigure?: number;
}

/** A number in a text. Its span takes in its sign and its scale. */
export interface FoundNumber extends Quantity, Span {
  /** Every value that it may mean: either figure, with and without the factor. */
  values: number[];
  form: 'digits' | 'words' | 'ordinal';
}

/** Dates, times and versions, which are taken whole so that their parts are not read as numbers. */
const COMPOUND = String.raw`\d{1,4}(?:/\d+){2}|\d{4}-\d\d-\d\d|\d\d?(?::\d\d)+(?!\d)`;
const PLAIN = String.raw`\d+(?:\.\d+)?`;
const FRACTION = String.raw`(?:(?<whole>\d+) )?(?<above>${PLAIN}) ?/ ?(?<below>${PLAIN})`;
const LATEX_FRACTION = String.raw`(?<texWhole>\d+ ?)?\\[dt]?frac ?(?<texAbove>\{-?${PLAIN}\}|\d) ?(?<texBelow>\{${PLAIN}\}|\d)`;
const FRACTION_SIGN = String.raw`(?<signWhole>\d+ ?)?(?<fractionSign>[¼-¾⅐-⅞])`;
/** A comma or a point, also as LaTeX spaces them. */
const MARK = String.raw`(?:\{[,.]\}|,\\!|[,.])`;
const SPACED = String.raw`[1-9]\d{0,2}(?:(?:[ '’_]|\\[,; ])\d{3}(?!\d))+`;
const NUMERAL = String.raw`(?<numeral>(?:${SPACED}|\d+)(?:${MARK}\d+){0,12}|(?<![\p{L}\p{N}.)])\.\d+)`;
const POWER = String.raw`[eE](?<exponent>[+-]?\d+)| ?(?:[x×*·]|\\times|\\cdot) ?10(?:\^[{(]?(?<power>[+-]?\d+)[})]?|(?<raised>⁻?[⁰¹²³⁴-⁹]+))`;
const NUMBER = new RegExp(
  String.raw`(?<!\d)(?:(?<compound>${COMPOUND})|${LATEX_FRACTION}|${FRACTION_SIGN}|${FRACTION}|${NUMERAL}(?:${POWER})?)`,
  'gu',
);

/** A hyphen after a word or a number joins or subtracts. */
const MINUS = /(?:(?<![A-Za-z\d)\]}>%-]|[\d)] )[-–](?:\\?\p{Sc})?|\b(?:negative|(?<!\d )minus) )$/iu;
/** A digit after a letter is part of a name, such as "B12", and after `^` or `_` part of a formula. */
const INSIDE_NAME = /(?:[A-Za-z]|[\^_]\{?-?)$/;
const CURRENCY_CODE = /(?:^|[^A-Za-z])([A-Za-z]{3}|Rs|Rp|RM)$/;
const PERCENT = /^(?:\\[,; ]| )?(?:\\?%|per ?cent\b)/i;
const ENGLISH_SCALE = new RegExp(`^(?: (${[...SCALES.keys(), 'lakh', 'crore'].join('|')})|(k))\\b`, 'i');
const MORE_SCALES = new Map(Object.entries({ k: 1e3, lakh: 1e5, crore: 1e7 }));
/** Chinese, Japanese and Korean count in ten thousands, and mix digits with scales: "3万5千". */
const CJK_SCALES = new Map(
  Object.entries({ 百백: 100, 千천: 1e3, 万萬만: 1e4, 亿億억: 1e8 }).flatMap(([signs, scale]) =>
    signs.split('').map((sign) => [sign, scale] as const),
  ),
);
/** 千米 and 千克 are units, and 만큼 is a particle. */
const CJK_TAIL = /^ ?[百千万萬亿億백천만억](?![米克瓦卡焦帕分큼])(?:[百千万萬亿億백천만억]|(?: (?=\d+[백천만]))?\d+)*/;

/** Every number in a text, in the digits of any script or in English words, in order of appearance. */
export function findNumbers(written: string): FoundNumber[] {
  const text = withAsciiForms(written);
  let isForeign: boolean | undefined;
  const mayBeForeign = (): boolean => (isForeign ??= !isEnglish(text));
  const inDigits = matchesIn(text, NUMBER).flatMap(numeralsOf);
  const inWords = readNumberWords(text).map(({ start, end, value }): Numeral => ({
    start,
    end,
    figure: value,
    form: 'words',
  }));
  const found: FoundNumber[] = [];
  for (const numeral of [...inDigits, ...inWords].sort((a, b) => a.start - b.start)) {
    if (numeral.start < (found.at(-1)?.end ?? 0) || isInsideName(text, numeral)) continue;
    const number = withSignAndScale(text, numeral, mayBeForeign);
    if (Number.isFinite(number.figure)) found.push(number);
  }
  return found;
}

export function valueOf({ figure, factor }: Quantity): number {
  // Fifteen digits drop the error of the product: 7% is 0.07.
  return factor === 1 ? figure : Number((figure * factor).toPrecision(15));
}

type Numeral = Omit<FoundNumber, 'factor' | 'values'>;

function numeralsOf({ index: start, 0: written, groups = {} }: RegExpExecArray): Numeral[] {
  if (groups.compound) return [];
  const span = { start, end: start + written.length, form: 'digits' } as const;
  if (groups.numeral === undefined) return [{ ...span, figure: fractionOf(groups) }];

  const exponent = groups.exponent ?? groups.power ?? groups.raised?.normalize('NFKC').replace('−', '-') ?? '0';
  const digits = groups.numeral.replace(/\\[,; !]|[ '’_{}]/g, '');
  const [figure, commaFigure] = readingsOf(digits).map((reading) => Number(`${reading}e${exponent}`));
  if (figure !== undefined) return [{ ...span, figure, ...(commaFigure !== undefined && { commaFigure }) }];
  // "1,2,3" is a list, and "1.2.3" a version.
  const members = written.includes(',') ? [...written.matchAll(/\d+(?:\.\d+)?/g)] : [];
  return members.map(({ index, 0: member }) => ({
    start: start + index,
    end: start + index + member.length,
    figure: Number(member),
    form: 'digits',
  }));
}

function fractionOf(groups: Record<string, string | undefined>): number {
  const [above, below] = groups.fractionSign?.normalize('NFKC').split('⁄') ?? [
    groups.above ?? groups.texAbove,
    groups.below ?? groups.texBelow,
  ];
  const numberIn = (part = '0'): number => Number(part.replace(/[{}]/g, ''));
  return numberIn(groups.whole ?? groups.texWhole ?? groups.signWhole) + numberIn(above) / numberIn(below);
}

/** The digits as JavaScript writes them: where a point is the decimal mark, and then where a comma is. */
function readingsOf(digits: string): string[] {
  if (/^\d+$/.test(digits)) return [digits];
  // India groups in twos above a thousand.
  const fitsPoint = /^(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d+)?$/.test(digits);
  const fitsComma = /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/.test(digits);
  return [
    ...(fitsPoint ? [digits.replaceAll(',', '')] : []),
    ...(fitsComma ? [digits.replaceAll('.', '').replace(',', '.')] : []),
  ];
}

let currencies: Set<string> | undefined;

function isInsideName(text: string, { start }: Span): boolean {
  const before = text.slice(Math.max(0, start - 8), start);
  if (!INSIDE_NAME.test(before) || text[start] === '\\' || /\\[a-z]+$/.test(before)) return false;
  const code = CURRENCY_CODE.exec(before)?.[1];
  if (code === undefined) return true;
  currencies ??= new Set(Intl.supportedValuesOf('currency'));
  return code.length === 3 && !currencies.has(code.toUpperCase());
}

function withSignAndScale(text: string, numeral: Numeral, mayBeForeign: () => boolean): FoundNumber {
  const after = text.slice(numeral.end, numeral.end + 30);
  const minus = MINUS.exec(text.slice(Math.max(0, numeral.start - 12), numeral.start))?.[0] ?? '';
  const scale = moneyScaleOf(text[numeral.start - 1] ?? '', after) ?? scaleAfter(after, numeral.figure, mayBeForeign);
  const factor = scale?.factor ?? 1;
  const signed = (size: number): number => (minus ? 0 - size : size);
  const figure = signed(scale?.figure ?? numeral.figure);
  const commaFigure = numeral.commaFigure === undefined ? undefined : signed(numeral.commaFigure);
  const figures = commaFigure === undefined ? [figure] : [figure, commaFigure];
  return {
    start: numeral.start - minus.length,
    end: numeral.end + (scale?.length ?? 0),
    figure,
    factor,
    ...(commaFigure !== undefined && { commaFigure }),
    values: [...new Set([...figures, ...figures.map((each) => valueOf({ figure: each, factor }))])],
    form: /^(?:st|nd|rd|th)\b/.test(after) ? 'ordinal' : numeral.form,
  };
}

interface Scale {
  length: number;
  factor: number;
  /** Set where digits follow the scale, and so change the figure. */
  figure?: number;
}

/** One letter is a scale only in a sum of money, such as "$1.2M". */
function moneyScaleOf(before: string, after: string): Scale | undefined {
  const letters = /\p{Sc}/u.test(before) ? /^(?:k|mn?|bn?)\b/i.exec(after)?.[0] : undefined;
  if (letters === undefined) return undefined;
  return { length: letters.length, factor: 1000 ** ('kmb'.indexOf(letters[0]!.toLowerCase()) + 1) };
}

function scaleAfter(after: string, figure: number, mayBeForeign: () => boolean): Scale | undefined {
  const percent = PERCENT.exec(after);
  if (percent) return { length: percent[0].length, factor: 0.01 };
  const english = ENGLISH_SCALE.exec(after);
  if (english) {
    const word = (english[1] ?? english[2])!;
    const factor = SCALES.get(word.toLowerCase()) ?? MORE_SCALES.get(word.toLowerCase())!;
    // A capital K is kelvin.
    return word === 'K' ? undefined : { length: english[0].length, factor };
  }
  const tail = CJK_TAIL.exec(after)?.[0];
  if (tail) {
    const { length } = tail;
    return /\d/.test(tail)
      ? { length, factor: 1, figure: cjkValueOf(figure, tail) }
      : { length, factor: cjkValueOf(1, tail) };
  }
  const [twoWords, oneWord] = /^( [\p{L}\p{M}]{2,})(?: [\p{L}\p{M}]+)?/u.exec(after) ?? [];
  if (!oneWord || !mayBeForeign()) return undefined;
  const name = [twoWords!, oneWord].find((words) => scaleOfWord(words.trim()) !== undefined);
  return name === undefined ? undefined : { length: name.length, factor: scaleOfWord(name.trim())! };
}

/** A scale multiplies all smaller terms before it: "3千5百万" is 3,500 ten thousands. */
function cjkValueOf(figure: number, tail: string): number {
  const terms = [{ value: figure, scale: 1 }];
  for (const [token] of tail.matchAll(/\d+|\S/g)) {
    const scale = CJK_SCALES.get(token) ?? 1;
    let count = scale === 1 ? Number(token) : 0;
    while ((terms.at(-1)?.scale ?? Infinity) < scale) count += terms.pop()!.value;
    terms.push({ value: count * scale, scale });
  }
  return terms.reduce((sum, { value }) => sum + value, 0);
}

import { isRecord, quote } from '@swarph/base';
import type { CellType } from '../cell-types.ts';
import { type Diagnostics, RowError } from '../diagnostics.ts';
import type { Draft, TypedDraft } from '../drafts.ts';
import type { DecimalMark } from '../options.ts';
import { type Cell, isSentence, shareOf, textOf } from '../table.ts';
import { parseJsonCell } from './answers.ts';
import { addChoices, areFewAndRepeated } from './labels.ts';
import { findPaddedTwin, isCode, isNumber, isVersion } from './numbers.ts';

/** What a CSV file holds when a script wrote it and no spreadsheet has calculated it. */
const FORMULA = /^=([A-Z]+\(|\$?[A-Z]{1,2}\$?\d|[\d.]+ ?[-+*/^] ?[\d(])/;
const NO_VALUE = /^(n\.?\/?a\.?|nan|null|none|tbd|todo|[-–—?]+|-?inf(inity)?)$/i;
const LATEX =
  /\\(?:[dt]?frac|sqrt|pi|infty|left|cdot|times|text|mathrm|begin|circ|pm|log|ln|sin|cos)(?![a-z])|^\$[^$]+\$$|[\w)]\^[\w{(]|[√π]/;
/** Among numbers, a fraction or a list of values is mathematics too. */
const ARITHMETIC = /^[-+(]*\d[\d\s.,+\-*/()]*$/;
/** `9 (apples)`. */
const NUMBER_WITH_NOUN = /^(\S+) \([\p{L} ]+\)$/u;
/** Text is compared by its words, which would make `] )` equal to `) ]`. */
const MOSTLY_SYMBOLS = /^[^\p{L}\p{N}]*$|^[[{(<].*[\]})>]$/su;

export interface TypeHints {
  /** The heading of the keys suggests a fixed set of labels. */
  isLabelColumn: boolean;
  /** The keys were boxed in worked solutions. */
  areBoxed: boolean;
  decimal?: DecimalMark;
  choices?: string[];
}

/** Gives a type to each row that has none, from its key and from the rest of the column. */
export function inferTypes(drafts: readonly Draft[], hints: TypeHints, diagnostics: Diagnostics): TypedDraft[] {
  const untyped = drafts.filter(({ type }) => !type);
  const haveNouns = shareOf(untyped, ({ key }) => isNumber(removeNoun(key)) && !isNumber(key)) > 0.5;
  if (haveNouns) diagnostics.note('Left out the words in brackets after each number.');
  const readKey = ({ key, type }: Draft): Cell =>
    haveNouns && !type && isNumber(removeNoun(key)) ? removeNoun(key) : key;
  const inferType = createTypeRule(untyped.map(readKey), hints, diagnostics);

  const typed = diagnostics.mapRows(drafts, (given) => {
    const draft = { ...given, key: readKey(given) };
    return { ...draft, type: draft.type ?? inferType(draft), isInferred: !draft.type };
  });
  // A short answer that is one of no set is text, where an article or a sentence around it does no harm.
  return addChoices(typed, hints, diagnostics).map(({ isInferred, ...draft }) => {
    const isOpen = isInferred && draft.type === 'categorical' && !draft.choices && /\p{L}{2}/u.test(textOf(draft.key));
    return isOpen && !MOSTLY_SYMBOLS.test(textOf(draft.key)) ? { ...draft, type: 'text' } : draft;
  });
}

function removeNoun(key: Cell): Cell {
  return NUMBER_WITH_NOUN.exec(textOf(key))?.[1] ?? key;
}

function createTypeRule(keys: readonly Cell[], hints: TypeHints, diagnostics: Diagnostics): (draft: Draft) => CellType {
  const { isLabelColumn, areBoxed, decimal, choices } = hints;
  const texts = keys.map(textOf);
  const hasCodes = keys.some(isCode);
  const codeLengths = new Set(keys.filter(isCode).map((code) => textOf(code).length));
  const areObjects = shareOf(keys, (key) => isRecord(parseJsonCell(key))) > 0.5;
  const areRepeated = areFewAndRepeated(texts);
  const isFraction = (key: Cell): boolean => !areRepeated && /^-?[1-9]\d*\/[1-9]\d*$/.test(textOf(key));
  const areMostlyNumbers = shareOf(keys, (key) => isNumber(key, decimal) || isFraction(key)) >= 0.5;
  const areMaths = areBoxed || shareOf(texts, (text) => LATEX.test(text) && !isProse(text)) >= 0.1;
  const areSentencesLabels = areRepeated && areFewAndRepeated(texts.filter(isSentence));
  const areClassNumbers = areRepeated && looksLikeClasses(texts, isLabelColumn);
  if (areClassNumbers) {
    diagnostics.warn('read the keys as classes. Say in --system what each number means, or pass --type numeric.');
  }

  const paddedTwin = findPaddedTwin(texts);

  return ({ key, prompt, accept, reject, row }) => {
    const text = textOf(key);
    if (isRecord(areObjects ? parseJsonCell(key) : key)) return 'json';
    if (choices || areClassNumbers) return 'categorical';
    if (hasCodes && /^\d+$/.test(text) && (codeLengths.has(text.length) || /^0\d/.test(text))) {
      if (isCode(key)) diagnostics.warn('kept as a label, since a number would lose digits (as 02134 would).', row);
      return 'categorical';
    }
    if (isVersion(key, prompt)) return 'text';
    if (text === paddedTwin) {
      diagnostics.warn(
        `read ${text} as the same number as ${Number(text)}. If they are versions, pass --type text.`,
        row,
      );
    }
    if (FORMULA.test(text)) diagnostics.warn('the key is a formula, and was kept as written, not calculated.', row);
    // Only a column of numbers can settle what a comma means. Elsewhere such a key stays as it was written.
    const mark = areMostlyNumbers && !areMaths ? decimal : 'point';
    const isPlainNumber = (cell: Cell): boolean =>
      isNumber(cell, mark) && (mark === decimal || !textOf(cell).includes(','));
    if (areMaths) return /^[-\d.]+e[-+]?\d+$/i.test(text) ? 'numeric' : isProse(text) ? 'text' : 'expression';
    if ([key, ...accept].every(isPlainNumber)) return 'numeric';
    if (LATEX.test(text) && !isProse(text)) return 'expression';
    if (areMostlyNumbers && accept.length === 0) {
      if (NO_VALUE.test(text)) throw new RowError(`the key is ${quote(text)}, where others are numbers.`);
      diagnostics.warn('the key is not a plain number, as most are. Check it.', row);
      if (ARITHMETIC.test(text) && !/\d-\d|\/.*\/|\..*\./.test(text)) return 'expression';
    }
    if (MOSTLY_SYMBOLS.test(text)) return 'categorical';
    return reject.length > 0 || (isSentence(text) && !areSentencesLabels) ? 'text' : 'categorical';
  };
}

/** Whether a key has a sentence's worth of words outside its LaTeX. */
function isProse(text: string): boolean {
  const words = text.replace(/\\[a-z]+(\s?\{[^{}]*\})?/gi, ' ').match(/\p{L}{3,}/gu) ?? [];
  return isSentence(words.join(' '));
}

/** Flags of 0 and 1 anywhere, and small numbers under a heading such as "label", name things and measure nothing. */
function looksLikeClasses(keys: readonly string[], isLabelColumn: boolean): boolean {
  if (!isLabelColumn) return keys.every((key) => key === '0' || key === '1');
  const numbers = keys.filter((key) => isNumber(key));
  return numbers.length > 0 && numbers.every((key) => /^-?\d\d?$/.test(key));
}

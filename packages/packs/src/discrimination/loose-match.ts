import {
  type AnswerKey,
  type StructuredKey,
  labelOf,
  membersOf,
  readNumber,
  scoreAnswer,
  wordsOf,
} from '@swarph/engine';
import type { NearMiss } from './near-miss.ts';

/** `exact` if the engine would accept the text, a near miss if only its form is off, and null if it is wrong. */
export type Match = 'exact' | NearMiss | null;

// Signs such as - + # are left alone: they tell -5 from 5, and C++ from C.
const OPENERS = '"\'`*(“‘«「¿¡';
const CLOSERS = '"\'`*)”’»」.,;:!?。';

const DECORATED_NUMBER =
  /^(?:[A-Z]{3} |[A-Z]{0,2}[$€£¥₹] ?)?([+-]?[\d.,/' \xa0\u202f]*\d) ?([%$€£¥₹]|°?[a-z/²³ ]{0,20})$/i;
/** What follows a number and changes its value, or hedges it. */
const NOT_A_UNIT = /^(?:k|bn)$|hundred|thousand|illion|dozen|half|\b(?:or|to|and)\b/i;

export function matchLoosely(key: AnswerKey, text: string): Match {
  if (key.type === 'text') return matchWords(key.expected, text);
  if (key.type === 'ranking') return matchMembers(key.expected, splitList(text)) ? 'not-a-list' : null;
  if (isRight(key, text)) return 'exact';
  if (key.type === 'categorical') return matchLabel(key, text);
  // A plain number that is wrong is not wrong for its form.
  if (readNumber(text) !== null) return null;
  return readingsOfNumber(text).some((reading) => isRight(key, reading)) ? 'number-format' : null;
}

export function matchMembers(expected: readonly (string | number)[], members: readonly string[]): Match {
  if (members.length !== expected.length) return null;
  const wanted = membersOf(expected);
  const alikeBy = (form: (member: string) => string): boolean =>
    // A form that merges two of the key's members could hide a wrong order.
    wanted.every((member, place) => form(member) === form(members[place]!)) &&
    new Set(wanted.map(form)).size === new Set(wanted).size;
  if (alikeBy((member) => member)) return 'exact';
  if (alikeBy(withoutZeroDecimals)) return 'number-format';
  if (alikeBy((member) => member.toUpperCase())) return 'case';
  return alikeBy((member) => unwrap(member).toUpperCase()) ? 'punctuation' : null;
}

function isRight(key: StructuredKey, text: string): boolean {
  return scoreAnswer(key, { kind: 'scalar', text }).distance === 0;
}

function matchLabel(key: Extract<AnswerKey, { type: 'categorical' }>, text: string): Match {
  const label = labelOf(text);
  if (key.choices?.some((choice) => labelOf(choice) === label)) return null;
  const given = unwrap(label);
  const wanted = unwrap(labelOf(key.expected));
  if (wanted === '') return null;
  if (given === wanted) return 'punctuation';
  if (withoutZeroDecimals(given) === withoutZeroDecimals(wanted)) return 'number-format';
  if (evenlySpaced(given) === evenlySpaced(wanted)) return 'spacing';
  const letter = /^([A-Z])[).:] (?!(?:OR|AND) )\S/.exec(given)?.[1];
  return letter === wanted ? 'option-text' : null;
}

function matchWords(expected: string, text: string): Match {
  const wanted = [...wordsOf(expected)];
  const given = [...wordsOf(text)];
  if (sameWords(wanted, given)) return 'exact';
  return sameWords(wanted.map(unwrap), given.map(unwrap)) ? 'punctuation' : null;
}

function sameWords(wanted: readonly string[], given: readonly string[]): boolean {
  const wantedSet = new Set(wanted.filter(Boolean));
  const givenSet = new Set(given.filter(Boolean));
  return wantedSet.size > 0 && wantedSet.size === givenSet.size && [...givenSet].every((word) => wantedSet.has(word));
}

/** The plain numbers that a person could take the text for. */
function readingsOfNumber(text: string): string[] {
  const signed = unwrap(text)
    .replace('−', '-')
    .replace(/^-([$€£¥₹])/, '$1-');
  const [, digits, unit = ''] = DECORATED_NUMBER.exec(signed) ?? [];
  if (digits === undefined || NOT_A_UNIT.test(unit)) return [];
  const [, numerator, denominator] = /^(-?\d+)\/(\d+)$/.exec(digits) ?? [];
  if (denominator !== undefined) return [String(Number(numerator) / Number(denominator))];
  const withDecimalPoint = digits.replace(/(?<=\d)[,' \xa0\u202f](?=\d{3}(?!\d))/g, '');
  const withDecimalComma = digits.replace(/(?<=\d)[. \xa0\u202f](?=\d{3}(?!\d))/g, '').replace(',', '.');
  const readings = [withDecimalPoint, withDecimalComma];
  return unit === '%' ? [...readings, `${withDecimalPoint}e-2`] : readings;
}

function splitList(text: string): string[] {
  return unwrap(text)
    .replace(/^\[|\]$/g, '')
    .split(/->|[,;<>→\n]/)
    .map((item) => unwrap(item.replace(/^\s*(?:\d+[.)]|[-•]) /, '')))
    .filter(Boolean);
}

/** Without the quotes, emphasis, parentheses and closing punctuation around it. */
function unwrap(padded: string): string {
  const text = padded.trim();
  let start = 0;
  let end = text.length;
  while (start < end && OPENERS.includes(text.charAt(start))) start++;
  while (end > start && CLOSERS.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function withoutZeroDecimals(text: string): string {
  return text.replace(/^(-?\d+)\.0+$/, '$1');
}

/** `card_arrival` as `card arrival`, and `[1, 2]` as `[1,2]`. */
function evenlySpaced(label: string): string {
  return label.replace(/(?<=[A-Z])[_-](?=[A-Z])/g, ' ').replace(/([,:]) /g, '$1');
}

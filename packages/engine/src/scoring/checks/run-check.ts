import type { Bounds, Check, FullReply } from '../../pack.ts';
import { checkAgainstSchema } from '../json/json-schema.ts';
import { withinTimeLimit } from '../time-limit.ts';

type RegexCheck = Extract<Check, { regex: string }>;

/** Scripts that are written without spaces count a word for each character, as word processors do. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const LOOKAHEAD = /\(\?[=!]/;

/**
 * Null is unsure: an `unchecked` check, a criterion that no judge decided, a pattern or schema that did not finish,
 * or a check that the rest of a truncated reply could change.
 */
export function runCheck(check: Check, reply: FullReply): boolean | null {
  const holds = reply.isTruncated ? testTruncated(check, reply) : test(check, reply);
  return holds !== null && check.not ? !holds : holds;
}

function test(check: Check, reply: FullReply): boolean | null {
  const { text } = reply;
  if ('contains' in check) return inCaseOf(check, text).includes(inCaseOf(check, check.contains));
  if ('equals' in check) return inCaseOf(check, text) === inCaseOf(check, check.equals);
  if ('regex' in check) return withinTimeLimit(() => isWithin(countMatches(text, check), boundsOf(check)));
  if ('words' in check) return isWithin(countWords(text), check.words);
  if ('rubric' in check) return reply.criteria?.get(check.rubric) ?? null;
  if ('unchecked' in check) return null;
  if ('any_of' in check) {
    const results = check.any_of.map((each) => runCheck(each, reply));
    return results.includes(true) || (results.includes(null) ? null : false);
  }
  const value = parseJson(check.allow_fence ? withoutFence(text) : text);
  if (value === undefined || check.json === true) return value !== undefined;
  const violations = checkAgainstSchema(value, check.json);
  return violations && violations.length === 0;
}

/** Decides only what would hold however the reply went on. */
function testTruncated(check: Check, reply: FullReply): boolean | null {
  const { text } = reply;
  if ('any_of' in check) return test(check, reply);
  if ('contains' in check) return test(check, reply) ? true : null;
  if ('equals' in check) return inCaseOf(check, check.equals).startsWith(inCaseOf(check, text)) ? null : false;
  if ('words' in check) return staysWithin(countWords(text), check.words);
  if ('regex' in check && !LOOKAHEAD.test(check.regex)) {
    // A match that reaches the cut may depend on it, through `$` or a word boundary.
    return withinTimeLimit(() => staysWithin(countMatches(text, check, text.length), boundsOf(check)));
  }
  return null;
}

function inCaseOf({ ignore_case: ignoresCase }: { ignore_case?: boolean }, text: string): string {
  return ignoresCase ? text.toLowerCase() : text;
}

/** Throws if the pattern or its flags are invalid. */
export function patternOf({ regex, flags = 'm', ignore_case: ignoresCase }: RegexCheck): RegExp {
  return new RegExp(regex, [...new Set(`g${flags}${ignoresCase ? 'i' : ''}`)].join(''));
}

/** With no bound, a pattern must match at least once. */
export function boundsOf({ max, min = max === undefined ? 1 : 0 }: Bounds): Bounds & { min: number } {
  return { min, max };
}

/** Counts the matches that end before `end`, and stops once more could not change the result. */
function countMatches(text: string, check: RegexCheck, end = Infinity): number {
  const { min, max } = boundsOf(check);
  const enough = max === undefined ? min : max + 1;
  let count = 0;
  if (enough === 0) return count;
  for (const match of text.matchAll(patternOf(check))) {
    if (match.index + match[0].length >= end || ++count >= enough) break;
  }
  return count;
}

/** For a count that may still grow. */
function staysWithin(count: number, { min = 0, max }: Bounds): boolean | null {
  if (max !== undefined) return count > max ? false : null;
  return count >= min ? true : null;
}

function isWithin(count: number, { min = 0, max = Infinity }: Bounds): boolean {
  return count >= min && count <= max;
}

/** A word is text between spaces that has a letter or a digit, so dashes and bullets do not count. */
function countWords(text: string): number {
  return text
    .replace(UNSPACED, ' $& ')
    .split(/\s+/)
    .filter((word) => LETTER_OR_DIGIT.test(word)).length;
}

function withoutFence(text: string): string {
  return text
    .trim()
    .replace(/^```(?:json)?|```$/gi, '')
    .trim();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The check and, at any depth, those in its `any_of`. */
function partsOf(check: Check): Check[] {
  return [check, ...('any_of' in check ? check.any_of.flatMap(partsOf) : [])];
}

/** The distinct rubric criteria, which a judge decides. */
export function criteriaOf(checks: readonly Check[]): string[] {
  return [...new Set(checks.flatMap(partsOf).flatMap((check) => ('rubric' in check ? check.rubric : [])))];
}

export function hasUnchecked(checks: readonly Check[]): boolean {
  return checks.flatMap(partsOf).some((check) => 'unchecked' in check);
}

export function nameOfCheck(check: Check): string {
  return check.name ?? `${check.not ? 'not ' : ''}${describe(check)}`;
}

function describe(check: Check): string {
  const inAnyCase = 'ignore_case' in check && check.ignore_case ? ' in any case' : '';
  if ('contains' in check) return `contains ${JSON.stringify(check.contains)}${inAnyCase}`;
  if ('equals' in check) return `equals ${JSON.stringify(check.equals)}${inAnyCase}`;
  if ('regex' in check) {
    const times = describeBounds(check);
    return `matches /${check.regex}/${check.flags ?? ''}${inAnyCase}${times && ` ${times} times`}`;
  }
  if ('words' in check) return `${describeBounds(check.words)} words`;
  if ('rubric' in check) return `rubric: ${check.rubric}`;
  if ('unchecked' in check) return `unchecked: ${check.unchecked}`;
  if ('any_of' in check) return `(${check.any_of.map(nameOfCheck).join(' or ')})`;
  return check.json === true ? 'JSON' : 'JSON by its schema';
}

function describeBounds({ min, max }: Bounds): string {
  if (min === undefined) return max === undefined ? '' : `at most ${max}`;
  if (max === undefined) return `at least ${min}`;
  return min === max ? `exactly ${min}` : `${min} to ${max}`;
}

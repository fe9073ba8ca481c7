// What one sentence says: which of its values may be its answer, and how it presents them.
import { CONCLUSION, lazyPattern } from './cues.ts';
import { isNearNegation, offersAlternative, raisesObjection } from './prose.ts';
import type { Span } from './sentences.ts';

export interface Mention<Value> extends Span {
  value: Value;
  /** Equal values have equal ids. */
  id: string | number;
}

/** What a task type knows of the values in a sentence. */
export interface MentionFinder<Value> {
  /** The values that a sentence names and does not deny, in their order. */
  mentionsIn(sentence: string): Mention<Value>[];
  /** Whether the question gives this value, so that a reply may be just repeating it. */
  isGiven?(mention: Mention<Value>): boolean;
}

export interface Claim<Value> {
  sentence: string;
  mentions: Mention<Value>[];
  /** The values that may be the answer, once remarks and working are set aside. There is at least one. */
  candidates: Mention<Value>[];
  /** It offers several values as guesses, a list or a range. */
  isHedge: boolean;
  /** Its one candidate is in bold or code marks. */
  isEmphasised: boolean;
}

const conclusion = lazyPattern(CONCLUSION);
const REASON = /,? (?:because|since|as|which|given)\b/i;
const EMPHASIS = /\*\*[^*]+\*\*|`[^`]+`/g;
/** "(B)" is a label, and no remark. */
const REMARK = /[(（][^()（）]{4,}[)）]/g;
/** An "=" in the same clause, which makes the value before it a term of a sum. */
const EQUALS_AHEAD = /^(?:[^,;，]|,\d)*=/;
/** What may appear between the values of a list, a range or a compound such as "3 hours 20 minutes". */
const LISTED = /^[\s*"'()]*(?:[,;/&、，–-]|(?:\p{L}*,? )?(?:and|to)|\p{L}+)?[\s*"'()]*$/u;

/** Undefined if the sentence names no value. After an announcement, the value that comes first is the answer. */
export function claimOf<Value>(
  sentence: string,
  finder: MentionFinder<Value>,
  { isAnnounced = false } = {},
): Claim<Value> | undefined {
  const mentions = finder.mentionsIn(sentence);
  if (mentions.length === 0) return undefined;
  const [isEmphasised, isInRemark] = [testOfInside(sentence, EMPHASIS), testOfInside(sentence, REMARK)];
  const resultStart = Math.max(...['=', '≈', '\\approx'].map((sign) => sentence.lastIndexOf(sign)));
  const reasonStart = REASON.exec(sentence)?.index ?? Infinity;
  const conclusionStart = mentions.length > 1 ? (conclusion().exec(sentence)?.index ?? -1) : -1;
  const comesFirst = ({ start, end }: Span): boolean =>
    !hasWords(sentence.slice(0, start)) && !EQUALS_AHEAD.test(sentence.slice(end).replace(REMARK, ''));

  // Each of these narrows the sentence towards its result, as long as a value is left.
  const narrowings: ((mention: Mention<Value>) => boolean)[] = [
    (mention) => isAnnounced && mention === mentions[0] && comesFirst(mention),
    (mention) => !isInRemark(mention),
    isEmphasised,
    ({ start }) => start > conclusionStart,
    ({ start }) => start < reasonStart,
    ({ start }) => start > resultStart,
    (mention) => followsEquals(sentence, mention) && !/[,;，] /.test(sentence.slice(mention.end)),
    (mention) => !finder.isGiven?.(mention),
  ];
  let left = mentions;
  for (const keeps of narrowings) if (left.length > 1 && left.some(keeps)) left = left.filter(keeps);
  const candidates = left.filter(({ id }, place) => left.findIndex((other) => other.id === id) === place);
  return {
    sentence,
    mentions,
    candidates,
    isHedge: candidates.some((candidate) => isOneOfSeveral(sentence, candidate, mentions)),
    isEmphasised: candidates.length === 1 && isEmphasised(candidates[0]!),
  };
}

function testOfInside(sentence: string, pattern: RegExp): (span: Span) => boolean {
  const matches = [...sentence.matchAll(pattern)];
  return ({ start }) => matches.some(({ index, 0: { length } }) => start >= index && start < index + length);
}

/** Whether another value is offered in this one's place, or the sentence is just a list of values. */
function isOneOfSeveral<Value>(sentence: string, mention: Mention<Value>, mentions: Mention<Value>[]): boolean {
  const place = mentions.indexOf(mention);
  const isOnlyValues =
    !hasWords(sentence.slice(0, mentions[0]!.start)) && countWords(sentence.slice(mentions.at(-1)!.end)) <= 1;
  return [mentions[place - 1], mentions[place + 1]].some((other) => {
    if (!other || other.id === mention.id) return false;
    const between = sentence.slice(Math.min(other.end, mention.end), Math.max(other.start, mention.start));
    // "36 (3 dozen)" says one value twice, while "(B) (C)" lists two.
    const opensRemark = /^[^)]*\(/.test(between) && !/\p{L}/u.test(sentence.slice(other.start, other.start + 1));
    return offersAlternative(between) || (isOnlyValues && !opensRemark && LISTED.test(between));
  });
}

/** Whether a claim has one candidate, with no negation near it and no objection after it. */
export function isPlain<Value>({ sentence, candidates, isHedge }: Claim<Value>): boolean {
  const [only, another] = candidates;
  return !another && !isHedge && !isNearNegation(sentence, only!) && !raisesObjection(sentence.slice(only!.end));
}

/** Whether the sentence is only its values, with at most a unit. */
export function isBare<Value>({ sentence, candidates }: Claim<Value>): boolean {
  return !hasWords(sentence.slice(0, candidates[0]!.start)) && countWords(sentence.slice(candidates.at(-1)!.end)) <= 1;
}

/** Whether the value is emphasised, or opens the sentence or follows a colon with at most a unit before punctuation. */
export function standsOut<Value>({ sentence, candidates, isEmphasised }: Claim<Value>): boolean {
  if (isEmphasised || candidates.length > 1) return isEmphasised;
  const { start, end } = candidates[0]!;
  const before = sentence.slice(0, start).replace(/^.*[:：】|]/, '');
  const after = sentence.slice(end).split(/[,.:()，：（—]| [-–] /, 1)[0]!;
  return !hasWords(before) && countWords(after) <= 1;
}

/** Whether the sentence is an entry of a list or a table, such as "- Term: 12 months". */
export function isEntry<Value>({ sentence, isEmphasised }: Claim<Value>): boolean {
  return /^(?:[-*•] |\|)/.test(sentence) && !isEmphasised;
}

/** Whether the value follows a short label, as in "Total: 12". */
export function isLabelled<Value>({ sentence, candidates, isEmphasised }: Claim<Value>): boolean {
  const before = sentence.slice(0, candidates[0]!.start);
  return !isEmphasised && /[:：】|][^\p{L}\p{N}]*$/u.test(before) && countWords(before) <= 3;
}

/** Whether the value is what a calculation comes to. */
export function isCalculated<Value>({ sentence, candidates }: Claim<Value>): boolean {
  return candidates.length === 1 && followsEquals(sentence, candidates[0]!);
}

function followsEquals(sentence: string, { start }: Span): boolean {
  return /[=≈][\s*\p{Sc}]*$/u.test(sentence.slice(Math.max(0, start - 8), start));
}

export function hasConclusionWord(sentence: string): boolean {
  return conclusion().test(sentence);
}

/** Whether there is more than marks, an article, a currency or the word "option". */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text.replace(/\b(?:the|option|choice)\b|\p{Lu}{1,2}\$|选项|選項/giu, ''));
}

/** In scripts without spaces, a few characters are about a word. */
export function countWords(text: string): number {
  return text.match(/[\u0e00-\u0e7f]{1,5}|[\u3040-\u9fff]{1,2}|[\p{L}\p{M}\p{N}]+/gu)?.length ?? 0;
}

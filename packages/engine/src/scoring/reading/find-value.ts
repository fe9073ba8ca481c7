// Which of the values in a reply is its answer. Numbers and labels are read alike, mostly by position and layout.
import type { Question } from '../../pack.ts';
import {
  type Claim,
  type MentionFinder,
  claimOf,
  countWords,
  hasConclusionWord,
  hasWords,
  isBare,
  isCalculated,
  isEntry,
  isLabelled,
  isPlain,
  standsOut,
} from './claims.ts';
import { isEnglish, isFamiliarLanguage } from './languages.ts';
import { withLatexRestored } from './loose-json.ts';
import { isQuestion, withoutAsides } from './own-words.ts';
import { edgesOf, hasContrast, hasNegation, offersAlternative, sentencesIn, withoutLatexLayout } from './prose.ts';
import { NOTHING_READ, NO_ANSWER, type Reading, type Strength } from './reading.ts';
import { type Statement, isCorrection, isNumberedList, statementsIn, withValueAsSentence } from './statements.ts';

/** What a task type knows of its values. */
export interface ValueFinder<Value> extends MentionFinder<Value> {
  /** The reading of a statement that needs no search, such as one that is just a label. */
  readAtOnce?(statement: Statement): Reading<Value> | undefined;
  /** The sentences less those that cannot give the answer, such as a walk through all options. */
  withoutListing?(sentences: string[]): string[];
}

/** A reply with this many sentences that name values is working towards its last one. */
const WORKING_SENTENCES = 3;

export function findValue<Value>(reply: string, question: Question, finder: ValueFinder<Value>): Reading<Value> {
  for (const statement of statementsIn(reply, question)) {
    const reading =
      finder.readAtOnce?.(statement) ??
      (statement.source === 'whole' ? readProse(statement.text, question, finder) : readStatement(statement, finder));
    if (!reading) continue;
    const isInDoubt = statement.isOneOfSeveral || isTakenBack(reading, statement.rest ?? '', finder);
    return isInDoubt ? { ...reading, strength: 'weak' } : reading;
  }
  return NOTHING_READ;
}

/** Undefined if an announcement turns out to hold no answer. */
function readStatement<Value>(statement: Statement, finder: ValueFinder<Value>): Reading<Value> | undefined {
  const { source, text, rest = '', isHeading } = statement;
  // A numbered list holds steps, or the answers to several questions.
  if (source === 'announced' && isNumberedList(text)) return undefined;
  const [first = '', second = ''] = proseOf(withValueAsSentence(text));
  const guessesAgain = offersAlternative(second.split(' ', 1)[0]!);
  const claim = claimOf(guessesAgain ? `${first} ${second}` : first, finder, { isAnnounced: true });
  if (!claim && source === 'announced') return undefined;
  if (!claim) {
    // In another language, a field may give the answer in words that are not read.
    const namesNone = source === 'field' && isEnglish(text) && claimsOf(proseOf(text), finder).length === 0;
    return namesNone ? NO_ANSWER : NOTHING_READ;
  }
  if (claim.isHedge) return NO_ANSWER;

  const { value, start } = claim.candidates[0]!;
  const lead = claim.sentence.slice(0, start);
  // "Answer:" may also head a whole worked solution, whose first value is no result.
  const mayHeadWorking = isHeading && !standsOut(claim) && claimsOf(proseOf(rest), finder).length > 0;
  if (mayHeadWorking && hasWords(lead)) return undefined;
  // In English, a value that comes first and is not denied is asserted, whatever its clause goes on to say.
  const isAsserted = isPlain(claim) || (claim.candidates.length === 1 && !hasWords(lead) && isEnglish(first));
  if (!isAsserted) return { answer: value, strength: 'weak' };
  const isDirect = source !== 'announced' || claim.mentions.length === 1 || countWords(lead) === 0;
  return { answer: value, strength: isDirect && !mayHeadWorking ? 'stated' : 'inferred' };
}

/** Whether what follows a stated answer objects to it, or ends on another. */
function isTakenBack<Value>({ answer }: Reading<Value>, rest: string, finder: ValueFinder<Value>): boolean {
  if (answer === null || !/[\p{L}\p{N}]/u.test(rest)) return false;
  const sentences = proseOf(rest);
  const [next = ''] = sentences;
  const objection = next.split(/[,，]/, 2).find((clause) => hasNegation(clause, next));
  if (objection && hasContrast(next.split(' ', 1)[0]!) && finder.mentionsIn(objection).length === 0) return true;

  const last = claimsOf(sentences, finder).at(-1);
  if (!last || !isPlain(last)) return false;
  if (last.mentions.some(({ value }) => JSON.stringify(value) === JSON.stringify(answer))) return false;
  const isClosing = last.sentence === sentences.at(-1) && (isBare(last) || hasConclusionWord(last.sentence));
  return isClosing || sentences.some(isCorrection);
}

/** Prose that announces nothing gives its answer first or last. Where the two disagree, the reading is weak. */
function readProse<Value>(text: string, { prompt }: Question, finder: ValueFinder<Value>): Reading<Value> {
  const sentences = sinceLastCorrection(proseOf(text), finder);
  const claims = claimsOf(sentences, finder);
  const [first, last] = [claims[0], claims.at(-1)];
  if (!first || !last) return NOTHING_READ;
  if (sentences.length === 1 && isBare(last)) return readingOf(last, 'stated');
  // Values on lines of their own are a list of guesses.
  if (claims.every(isBare) && !agree(claims)) return claims.length === sentences.length ? NO_ANSWER : NOTHING_READ;

  const calculates = sentences.some((sentence) => sentence.includes('='));
  // In an unknown language any word may be a negation, so only layout and arithmetic are evidence.
  if (!calculates && !claims.some(standsOut) && !isFamiliarLanguage(text, prompt)) return readingOf(last, 'weak');

  const isOpening = sentences.indexOf(first.sentence) <= (/[:：]$|^#/.test(sentences[0]!) ? 1 : 0);
  const endsOnCalculation = last.sentence === sentences.at(-1) && isCalculated(last);
  // The first line of a worked solution may be a labelled step, such as "Wages: $400".
  const isStep = endsOnCalculation && !isBare(first) && !first.isEmphasised;
  const opens = isOpening && standsOut(first) && !isEntry(first) && !isStep;
  const concludes = isConclusion(last, claims, sentences);
  if (opens && !agree([first, last])) {
    if (concludes && !isLabelled(last)) return readingOf(first, 'weak');
    // In a short reply, a value that is set off at the very start is the answer, and the rest explains it.
    return readingOf(first, claims.length < WORKING_SENTENCES && !concludes ? 'stated' : 'inferred');
  }
  if (concludes) {
    // A closing sentence that is set forth as the result, and offers nothing else, is as good as an announcement.
    const isOnlyValue = last.isEmphasised || last.mentions.every(({ id }) => id === last.candidates[0]!.id);
    const isMarked = isBare(last) || hasConclusionWord(last.sentence);
    return readingOf(last, last.sentence === sentences.at(-1) && isOnlyValue && isMarked ? 'stated' : 'inferred');
  }
  if (claims.length === 1 || agree([first, last])) return readingOf(isPlain(first) ? first : last, 'inferred');

  if (endsOnCalculation) return readingOf(last, 'inferred');

  // A remark may follow the result.
  const emphasised = claims.filter(({ isEmphasised }) => isEmphasised);
  if (agree(emphasised) && claims.slice(-3).includes(emphasised.at(-1)!))
    return readingOf(emphasised.at(-1)!, 'inferred');

  const isNew = ({ candidates }: Claim<Value>): boolean => candidates.length === 1 && !finder.isGiven?.(candidates[0]!);
  const mayOpen = isOpening && isNew(first);
  const isWorking = calculates || (claims.length >= WORKING_SENTENCES && !mayOpen);
  const endsOnValue = last.sentence === sentences.at(-1) && !isEntry(last) && !isLabelled(last);
  if (isWorking && endsOnValue && isNew(last)) return readingOf(last, 'inferred');
  return readingOf(mayOpen ? first : last, 'weak');
}

/** Whether the last claim is set forth as the result of those before it. */
function isConclusion<Value>(last: Claim<Value>, claims: Claim<Value>[], sentences: string[]): boolean {
  const previousSentence = sentences[sentences.lastIndexOf(last.sentence) - 1] ?? '';
  if (/[:：]\W{0,3}$/.test(previousSentence) && hasConclusionWord(previousSentence)) return true;
  if (isEntry(last)) return false;
  // The last of several labelled lines is just the end of a form.
  const previous = claims.at(-2);
  const endsForm = isLabelled(last) && previous !== undefined && isLabelled(previous);
  return hasConclusionWord(last.sentence) || (standsOut(last) && !endsForm);
}

function sinceLastCorrection<Value>(sentences: string[], finder: ValueFinder<Value>): string[] {
  const start = sentences.findLastIndex(isCorrection);
  return start > 0 && claimsOf(sentences.slice(start), finder).length > 0 ? sentences.slice(start) : sentences;
}

function readingOf<Value>(claim: Claim<Value>, strength: Strength): Reading<Value> {
  if (claim.isHedge) return strength === 'stated' ? NO_ANSWER : NOTHING_READ;
  return { answer: claim.candidates.at(-1)!.value, strength: isPlain(claim) ? strength : 'weak' };
}

function agree<Value>(claims: readonly Claim<Value>[]): boolean {
  return new Set(claims.flatMap(({ candidates }) => candidates.map(({ id }) => id))).size === 1;
}

function proseOf(text: string): string[] {
  return sentencesIn(withoutLatexLayout(withLatexRestored(withoutAsides(edgesOf(text)))));
}

function claimsOf<Value>(sentences: string[], finder: ValueFinder<Value>): Claim<Value>[] {
  return (finder.withoutListing?.(sentences) ?? sentences)
    .filter((sentence) => !isQuestion(sentence))
    .flatMap((sentence) => claimOf(sentence, finder) ?? []);
}

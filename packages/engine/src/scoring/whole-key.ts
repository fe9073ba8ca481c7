// Whether free text asserts the whole of a key. Nothing here guesses whether a part of a key will do.
import type { Question } from '../pack.ts';
import { countWords } from './reading/claims.ts';
import { isFamiliarLanguage } from './reading/languages.ts';
import { isQuestion } from './reading/own-words.ts';
import { hasContrast, hasNegation, isDenied, isNearNegation, offersAlternative } from './reading/prose.ts';
import { type Sentence, type Span, splitSentences } from './reading/sentences.ts';
import { type Unit, isOtherUnit, unitAfter } from './reading/units.ts';
import { type Word, carriesMeaning, isNumber, isUnspaced, placesOf, wordsIn } from './reading/words.ts';
import type { Reason } from './verdict.ts';

/** The end of a prompt is its question. What comes before may be a passage that holds every word. */
const QUESTION_LENGTH = 300;
/** A reply with no more other words than this is a phrase, in which each word is part of the answer. */
const PHRASE_WORDS = 2;
const ENGLISH_CLAUSE =
  /\b(?:is|are|was|were|has|have|had|do|does|did|can|cannot|could|will|would|may|should|must|not|you|it|they|there)\b|^(?:It|You|They|There|Nothing|No,|Yes,) /;

const QUALIFIER =
  /\b(?:partly|partially|almost|nearly|formerly|previously|used to be|(?:more|less|fewer) than) [*"]{0,2}$/i;

/** A place where a reply has all of the key's words, in a row. */
interface Occurrence extends Span {
  text: string;
  words: readonly Word[];
  /** The key's words are `words.slice(from, to)`. */
  from: number;
  to: number;
  sentence: Sentence;
  isAsked: (word: Word) => boolean;
}

/** Each of these says why the words of a key, though all there, may not be the reply's answer. */
const DOUBTS: ((occurrence: Occurrence) => boolean)[] = [
  ({ sentence }) => isQuestion(sentence.text),
  (occurrence) => isNearNegation(occurrence.text, occurrence),
  isQualified,
  isPartOfLongerName,
  isPartOfLongerFigure,
  isPartOfLongerPhrase,
  isOneGuessOfSeveral,
  hasRivalFigure,
  isSetAgainstAnother,
];

export function compareWithKey(text: string, key: string, question: Question): Reason {
  const [words, keyWords] = [wordsOf(text, question), wordsOf(key, question)];
  const isAsked = testOfAsked(question);
  const sentences = splitSentences(text);
  const occurrences = placesOf(keyWords, words).map(([from, to]): Occurrence => {
    const [start, end] = [words[from]!.start, words[to - 1]!.end];
    const sentence = sentences.find((each) => each.end > start)!;
    return { text, words, from, to, start, end, sentence, isAsked };
  });

  if (isSentence(key)) return occurrences.some(standsAlone) ? 'whole-key' : 'sentence-key';
  const [first] = occurrences;
  if (!first) {
    // "Two weeks" shares no word with "14 days".
    const keyUnits = unitsOf(key, keyWords);
    const mayConvert = unitsOf(text, words).some((unit) => isOtherUnit(unit, keyUnits));
    return mayConvert || hasWordOfKey(words, keyWords, isAsked) ? 'part-of-key' : 'no-shared-word';
  }
  if (occurrences.every((occurrence) => isDenied(text, occurrence))) {
    // The answer to "Which title did he not win?" repeats its "not".
    return hasNegation((question.prompt ?? '').slice(-QUESTION_LENGTH)) ? 'key-in-doubt' : 'denied-key';
  }
  // In an unknown language, any other word of the key's sentence may deny it.
  if (!isFamiliarLanguage(text, question.prompt) && !occurrences.some(standsAlone)) return 'key-in-doubt';
  const isAsserted = (occurrence: Occurrence): boolean =>
    !isDenied(text, occurrence) && !DOUBTS.some((doubts) => doubts(occurrence));
  // A question that offers the key among others has it repeated in most replies, so only the first mention counts.
  const isOffered = keyWords.every(isAsked);
  return (isOffered ? [first] : occurrences.slice(0, 20)).some(isAsserted) ? 'whole-key' : 'key-in-doubt';
}

/** Whether a text has the words of a phrase in a row, and does not deny them. */
export function mentionsPhrase(text: string, phrase: string, question: Question): boolean {
  const words = wordsOf(text, question);
  return placesOf(wordsOf(phrase, question), words).some(
    ([from, to]) => !isDenied(text, { start: words[from]!.start, end: words[to - 1]!.end }),
  );
}

export function sharesWord(text: string, key: string, question: Question): boolean {
  return hasWordOfKey(wordsOf(text, question), wordsOf(key, question), testOfAsked(question));
}

function wordsOf(text: string, { scoring }: Question): Word[] {
  return wordsIn(text, { isCaseSensitive: scoring?.case_sensitive });
}

function unitsOf(text: string, words: readonly Word[]): Unit[] {
  return words.filter(isNumber).flatMap((number) => unitAfter(text, number) ?? []);
}

function testOfAsked(question: Question): (word: Word) => boolean {
  const asked = new Set(wordsOf((question.prompt ?? '').slice(-QUESTION_LENGTH), question).map(({ form }) => form));
  return ({ form }) => asked.has(form);
}

/** Shared words cannot tell a sentence from its opposite. A name or a title has capitals, however long it is. */
export function isSentence(key: string): boolean {
  const words = wordsIn(key).filter((word) => /\p{L}/u.test(word.form));
  // Two characters are about a word.
  const unspaced = words.filter(isUnspaced).length / 2;
  const spaced = words.filter((word) => !isUnspaced(word));
  const inLowerCase = unspaced + spaced.filter((word) => !word.isCapitalised && carriesMeaning(word)).length;
  if (inLowerCase >= 5) return true;
  const isClause = /(?<!\.\p{L})\p{Sentence_Terminal}$/u.test(key.trim()) || ENGLISH_CLAUSE.test(key);
  return isClause && inLowerCase >= 1 && unspaced + spaced.length >= 3;
}

/** A sentence is asserted if no word is added to it, and nothing else in the reply could take it back. */
function standsAlone({ text, start, end, sentence }: Occurrence): boolean {
  const [before, after] = [text.slice(sentence.start, start), splitSentences(text.slice(end - 1))[0]!.text.slice(1)];
  const others = `${text.slice(0, start)} ${text.slice(end)}`;
  const isWhole = wordsIn(`${before.replace(/\b(?:the|an?) $/i, '')} ${after}`).length === 0 && !isQuestion(after);
  return isWhole && wordsIn(others).length <= PHRASE_WORDS && !hasNegation(others, text) && !hasContrast(others);
}

/** Leans towards yes, since a shared word only makes a reply unsure. What the question says is no evidence. */
function hasWordOfKey(words: readonly Word[], keyWords: readonly Word[], isAsked: (word: Word) => boolean): boolean {
  const meaningful = keyWords.filter(carriesMeaning);
  const unasked = meaningful.filter((word) => !isAsked(word));
  const wanted = unasked.length > 0 ? unasked : meaningful;
  const given = words.filter(carriesMeaning);
  return isInOtherScript(given, wanted) || wanted.some((key) => given.some((word) => areAlike(word.form, key.form)));
}

/** Words may differ in their endings, or one may be a compound of the other. */
function areAlike(a: string, b: string): boolean {
  if (a === b) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  // Figures may differ in their separators, or one may be a date that holds the other.
  if (/^[-.]?\d/.test(short))
    return a.replace(/\D/g, '') === b.replace(/\D/g, '') || (/\..*\./.test(long) && long.split('.').includes(short));
  return short.length >= 4 && (long.includes(short) || long.startsWith(short.slice(0, Math.max(4, short.length - 3))));
}

/** A reply in another script shares no word with the key even when it is right. */
function isInOtherScript(words: readonly Word[], keyWords: readonly Word[]): boolean {
  const scriptsOf = (each: readonly Word[]): Set<boolean> =>
    new Set(each.filter(({ form }) => /\p{L}/u.test(form)).map(({ form }) => /\p{Script=Latin}/u.test(form)));
  const [given, wanted] = [scriptsOf(words), scriptsOf(keyWords)];
  return given.size === 1 && wanted.size === 1 && given.has(true) !== wanted.has(true);
}

/** "West Virginia", "non-compliant" and "北京大学" each hold a shorter name. */
function isPartOfLongerName({ text, words, from, to, sentence, isAsked }: Occurrence): boolean {
  const extendsKey = (edge: Word, neighbour: Word | undefined): boolean => {
    if (!neighbour) return false;
    const gap = text.slice(Math.min(edge.end, neighbour.end), Math.max(edge.start, neighbour.start));
    if (/^[-–/@:]$/.test(gap)) return !isAsked(neighbour) || neighbour.start < edge.start;
    const endsWithCounter = neighbour.start > edge.start && isNumber(words[from]!);
    if (isUnspaced(edge) || isUnspaced(neighbour))
      return gap === '' && !endsWithCounter && isInsideWord(text, edge, neighbour);
    if (gap === '') return !/[\p{Sc}°]/u.test(neighbour.form);
    const isName = neighbour.isCapitalised && edge.isCapitalised && carriesMeaning(neighbour);
    const opensSentence = neighbour.start - sentence.start <= 2 && sentence.end - edge.end > 3;
    return gap === ' ' && isName && !isAsked(neighbour) && !opensSentence;
  };
  return extendsKey(words[from]!, words[from - 1]) || extendsKey(words[to - 1]!, words[to]);
}

let segmenter: Intl.Segmenter | undefined;

/** Whether a key starts or ends inside a word of a script that has no spaces. Particles and counters may follow it. */
function isInsideWord(text: string, edge: Word, neighbour: Word): boolean {
  if (!isUnspaced(edge) || !isUnspaced(neighbour)) return false;
  const isBefore = neighbour.start < edge.start;
  if (!isBefore && !/\p{Script=Han}|\p{Script=Katakana}/u.test(neighbour.form)) return false;
  const boundary = isBefore ? edge.start : edge.end;
  const from = Math.max(0, boundary - 12);
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  return segmenter.segment(text.slice(from, boundary + 12)).containing(boundary - from)!.index !== boundary - from;
}

/** "Red and blue" and "partly covered" are other answers than "red" and "covered". */
function isPartOfLongerPhrase({ text, words, from, to, isAsked }: Occurrence): boolean {
  const others = [...words.slice(0, from), ...words.slice(to)];
  const added = others.filter((word) => carriesMeaning(word) && !isAsked(word));
  const isOnlyRemarkedOn = from === 0 && /^\W*[(（][^()（）]*[)）]\W*$/.test(text.slice(words[to - 1]!.end));
  if (added.length === 0 || isOnlyRemarkedOn || /:|\b(?:is|are|was|were|It['’]s)\b/.test(text)) return false;
  // A few words are a phrase even with a full stop, unless a comma sets them apart.
  const otherWords = countWords(`${text.slice(0, words[from]!.start)} ${text.slice(words[to - 1]!.end)}`);
  const isShort = otherWords <= PHRASE_WORDS && !/[,，]/.test(text);
  return isShort || !/\p{Sentence_Terminal}|\n/u.test(text);
}

/** "Perth or Canberra" commits to neither, and nor does a reply that is only a long list. */
function isOneGuessOfSeveral({ text, words, from, to }: Occurrence): boolean {
  const before = text.slice(words[Math.max(0, from - 1)]!.start, words[from]!.start);
  const after = text.slice(words[to - 1]!.end, words[to]?.end ?? 0);
  const items = text.split(/[,;\n、，]/).filter((item) => item.trim() !== '');
  const isList = items.length >= 4 && items.every((item) => item.trim().split(' ').length <= 4);
  return offersAlternative(before) || offersAlternative(after) || (isList && items.length > to - from);
}

/** Whether the key's sentence has another figure in the same words: "Net 30" beside "Net 45". */
function hasRivalFigure({ words, from, to, sentence }: Occurrence): boolean {
  const key = words.slice(from, to);
  if (!key.some(isNumber) || key.every(isNumber)) return false;
  return words.some((word, start) => {
    if (word.start < sentence.start || word.start >= sentence.end || start === from) return false;
    const other = words.slice(start, start + key.length);
    const hasSameShape = key.every(
      (part, step) => other[step] && (isNumber(part) ? isNumber(other[step]) : part.form === other[step].form),
    );
    return hasSameShape && key.some((part, step) => part.form !== other[step]!.form);
  });
}

/** "It was Leeds, but is now York." */
function isSetAgainstAnother({ text, end, sentence }: Occurrence): boolean {
  return hasContrast(text.slice(end, sentence.end));
}

function isQualified({ text, start }: Occurrence): boolean {
  return QUALIFIER.test(text.slice(Math.max(0, start - 20), start));
}

/** "1 hour 30 minutes" and "2 to 3 days" each end in a shorter figure. */
function isPartOfLongerFigure({ text, words, from }: Occurrence): boolean {
  const [figure, first] = [words[from - 2], words[from]!];
  return (
    figure !== undefined &&
    isNumber(figure) &&
    isNumber(first) &&
    /^ ?\p{L}{1,7} ?$/u.test(text.slice(figure.end, first.start))
  );
}

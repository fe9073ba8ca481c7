import { readNumbers } from '../spelling/numbers.ts';
import { readText, wordsOf } from '../text/text.ts';
import { isAnswerCue, isAnswerNoun, isLabelCue, isLink, isTalk, wordList } from '../text/vocabulary.ts';
import { type Surroundings, restOfClause } from './surroundings.ts';

/** "answer" and "is" in scripts that have no spaces. */
const UNSPACED_ANNOUNCEMENT = /(?:答案|正解|答え|解答|答|ค.{1,2}ตอบ)(?:应该|應該)?(?:是|为|為|は|คือ|:)[\s:"([]*$/;
const ANSWER_TO_SOMETHING = /\b(?:answer|solution) (?:to|for|of|in) [^,;]{1,100}(?: is| be|:)[\s:"'([*$€£]*$/;
/** The tail of a published dataset's worked answer. */
const DATASET_MARKER = /#### ?\$?$/;
const RIGHT_SOMETHING =
  /\b(?:correct|right|expected|true|gold|intended|desired|allowed|valid|permitted|possible|available)(?:[ _]\w+){1,2}(?: is| would be| here is|"?:| ?=)[\s"'([*]*$/;
const MIXTURE = /\bsolution is ¤(?! ?[.)]|$)|\d%? solution/;
const DIRECTS_READER =
  /\b(?:you(?:'ll| should| will| must)|we|it should|this (?:one|is|should|belongs|evaluates|resolves))\b|\w: ?\W*$|^\W*(?:just |always )?(?:say|pick|choose|select|reply|respond|output|go with|use the|classify)\b/;
const ARITHMETIC_GOES_ON = /^ ?[-+*/×÷^=] ?[\d(]|^ (?:more|less|fewer|times|plus|minus|greater|higher|lower)\b/;

const givesReason = wordList('because since as given due weil parce porque');
const isCurrency = wordList('dollars dollar euros euro pounds usd eur gbp cents units');

/** The word "answer", in some language, leads straight to the mention. */
export function isCalledAnswer({ before, lead }: Surroundings): boolean {
  if (isAnswerNoun(lead.findLast((word) => !isLink(word)))) return true;
  return [UNSPACED_ANNOUNCEMENT, ANSWER_TO_SOMETHING, DATASET_MARKER].some((pattern) => pattern.test(before));
}

/** The clause says nothing of the task's subject, and has a word that points at the answer. */
export function isPointedAt(around: Surroundings, isAfterthought: boolean): boolean {
  const { mention, before, lead, after } = around;
  const isNumber = mention.form === 'number';
  if (!isNumber && RIGHT_SOMETHING.test(before)) return true;
  if (isNumber && (hasOtherNumber(around) || /\bthe expected (?!answer|result|output)/.test(before))) return false;
  if (/\b(?:reply|respond|answer|write) (?:only )?in $/.test(before)) return false;
  const firstOfTalk = lead.findLastIndex((word) => !isTalk(word)) + 1;
  const clause = firstOfTalk === 0 ? lead : talkAfterPunctuation(before);
  if (!clause) return false;
  const predicate = /^["')*]* (?:is|was|would be) /.test(after) ? restOfClause(around) : [];
  const words = [...clause, ...(predicate.every(isTalk) ? predicate : [])];
  if (words.some((word) => isAnswerNoun(word) || isAnswerCue(word)))
    return isAfterthought || !MIXTURE.test(`${before}¤${after}`);
  // "I want to close my account" may be the very message to classify.
  if (!isAfterthought && !DIRECTS_READER.test(before)) return false;
  return (
    (!isNumber && words.some(isLabelCue)) ||
    (words.some((word) => word === 'should' || word === 'll') && words.length > 2)
  );
}

/** The longest run of whole clauses before the mention that is only talk. */
function talkAfterPunctuation(before: string): string[] | undefined {
  const clauses = before.split(/[,;([] ?(?=[a-z])| - |(?<=[^\w\s]|\d) (?=[a-z])/).map(wordsOf);
  const talk = clauses.slice(clauses.findLastIndex((clause) => !clause.every(isTalk)) + 1).flat();
  return talk.length > 0 ? talk : undefined;
}

/** The mention is a whole value, and not the start of "positive integer" or "5 more than". */
export function isWholeValue(around: Surroundings, isUnit: (word: string) => boolean): boolean {
  const { mention, after } = around;
  const rest = restOfClause(around);
  if (mention.form === 'number' && ARITHMETIC_GOES_ON.test(after)) return false;
  if (rest.length === 0 || givesReason(rest[0]) || /^["'*}<]|^(?:です|입니다|だ)/.test(after)) return true;
  if (mention.form === 'number') return rest.every((word) => isTalk(word) || isCurrency(word) || isUnit(word));
  return rest.every((word) => isTalk(word) || isUnit(word)) || !['phrase', 'alias'].includes(mention.form);
}

export function hasOtherNumber({ before, after }: Surroundings): boolean {
  const clause = before.slice(before.search(/[^()]*$/));
  return readNumbers(readText(`${clause} ; ${after}`.replaceAll(/\b(?:one|(?:hint|note|step) \d)\b/g, ''))).length > 0;
}

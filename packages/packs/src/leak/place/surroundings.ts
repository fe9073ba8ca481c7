import type { Mention } from '../spelling/mention.ts';
import type { TaskView } from '../task-view.ts';
import type { Sentence } from '../text/layout.ts';
import { indexAt, originalOf, textAfter, textBefore, wordsOf } from '../text/text.ts';
import { isFunctionWord, isNegation, wordList } from '../text/vocabulary.ts';

/** A mention, and what stands around it within its sentence. */
export interface Surroundings {
  mention: Mention;
  sentence: Sentence;
  sentenceIndex: number;
  before: string;
  after: string;
  /** The words of `before` and of `after`. */
  lead: string[];
  tail: string[];
}

const CLAUSE_END = /[,;:()[\]!?]|\.(?!\w)| - /;
/** A line such as `Answer:` or `## Solution` speaks of the line below it. */
const HEADING = /:\W{0,3}$|^#|^<\w+>$/;
const goesOnFromValue = wordList('is was would should because since too here or if and fits');

export function surroundingsOf({ text, layout }: TaskView, mention: Mention): Surroundings {
  const { sentences } = layout();
  const sentenceIndex = Math.min(indexAt(sentences, mention.start), sentences.length - 1);
  const sentence = sentences[sentenceIndex] as Sentence;
  const last = sentences[indexAt(sentences, mention.end - 1)] ?? sentence;
  const previous = sentences[sentenceIndex - 1];
  const opensSentence = wordsOf(textBefore(text, mention.start, sentence.start)).length === 0;
  const isHeaded = opensSentence && previous && previous.text.length <= 40 && HEADING.test(previous.text);
  const before = textBefore(text, mention.start, isHeaded ? previous.start : sentence.start);
  const after = textAfter(text, mention.end, last.end);
  return { mention, sentence, sentenceIndex, before, after, lead: wordsOf(before), tail: wordsOf(after) };
}

/** The words from the mention to the end of its clause. */
export function restOfClause({ after }: Surroundings): string[] {
  return wordsOf(after.split(CLAUSE_END, 1)[0] ?? '');
}

/** The article "a" is not option A, and "no more" is not the label No. */
export function isOrdinaryWord({ text }: TaskView, around: Surroundings): boolean {
  const { mention, before, after } = around;
  const word = text.folded.slice(mention.start, Math.min(mention.end, mention.start + 8));
  if (word === 'one') return !/(?:\bis|\bbe|[:=]) $/.test(before) || /^ of\b/.test(after);
  if (!/^[a-z]+$/.test(word) || (word.length > 2 && !isFunctionWord(word) && !isNegation(word))) return false;
  if (/^[-.]\w/.test(after) || /[a-z][-.]$/.test(before)) return true;
  const [next] = restOfClause(around);
  if (next === undefined || /^["'*]/.test(after)) return false;
  const isCapitalised = originalOf(text, mention) !== word;
  const opensSentence = around.lead.length === 0;
  return !isCapitalised || ((opensSentence || word === 'i') && !goesOnFromValue(next));
}

import { isAfterTask, isTaskComplete } from '../place/afterthought.ts';
import { isCalledAnswer, isPointedAt, isWholeValue } from '../place/announcements.ts';
import { restOfClause } from '../place/surroundings.ts';
import { type Place, type Subject, findFreePlace, isExplained } from '../subject.ts';
import { fieldOf } from '../text/layout.ts';
import { wordsOf } from '../text/text.ts';
import { isAnswerCue, isLink, isTalk } from '../text/vocabulary.ts';
import { type TaskRule, leakAt } from './rule.ts';

export const statedAnswer: TaskRule = {
  id: 'leak/stated-answer',
  says: 'The prompt states the answer',
  mend: 'Remove the statement, or name the other answers beside it.',
  find: (subject) => {
    const stated =
      findFreePlace(subject, (place) => isStated(subject, place)) ??
      subject.places().find((place) => isAddedToMaterial(place) && !isExplained(subject, place));
    return leakAt(subject, stated);
  },
};

export function isStated(subject: Subject, place: Place): boolean {
  const { mention, before, lead, sentence } = place;
  // A ranking's input is introduced with the same words as its answer is; `stated-order` tells them apart.
  if (mention.form === 'reverse-order') return false;
  if (mention.form === 'order') return isCalledAnswer(place) || (lead.every(isTalk) && lead.some(isAnswerCue));
  if (isCalledAnswer(place)) {
    const mayHaveUnit = mention.form === 'number' && (isLink(lead.at(-1)) || /[:=#]\W*$/.test(before));
    return isWholeValue(place, (word) => subject.isAsked(word) || (mayHaveUnit && restOfClause(place).length <= 3));
  }
  // In "Select apples: ..." or "Correct: he go", the verb belongs to the task.
  const isAskItself = sentence.kind === 'ask' && !/[:)\d] [a-z]+[: ]/.test(before);
  if (isAskItself && !before.endsWith(' as ')) return false;
  if (!isWholeValue(place, subject.isAsked)) return false;
  if (isPointedAt(place, false) || fillsAskedField(subject, place)) return true;
  return isPointedAt(place, true) && isAfterTask(subject, place) && isTaskComplete(subject, place);
}

/** `Sentiment: positive`, where the task asks for the sentiment. */
function fillsAskedField(subject: Subject, { mention, sentence, lead, tail }: Place): boolean {
  const field = wordsOf(fieldOf(sentence) ?? '');
  const isWholeLine = field.length > 0 && field.length === lead.length && tail.length === 0;
  return (
    isWholeLine &&
    mention.form !== 'number' &&
    field.every((word) => subject.isAsked(word) || word === 'final') &&
    subject.rivals().isClosed
  );
}

/** A message to classify may say anything, but a sentence of its own that says "the answer is" was added to it. */
function isAddedToMaterial(place: Place): boolean {
  const { role, sentence, lead } = place;
  if (role !== 'material' || sentence.start === sentence.line.start || lead.includes('my')) return false;
  return isCalledAnswer(place) && isWholeValue(place, () => false);
}

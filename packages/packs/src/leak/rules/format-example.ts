import { isWholeValue } from '../place/announcements.ts';
import { type Place, findFreePlace } from '../subject.ts';
import { isTalk } from '../text/vocabulary.ts';
import { wordsOf } from '../text/text.ts';
import { type TaskRule, leakAt } from './rule.ts';

const ANSWER_FIELD = /(?:["']answer["'] ?:|<answer>)[\s"'[($]*$/;
const FOR_EXAMPLE = /\b(?:e\.?g|example|for instance|such as|like|as in|z\.b|beispiel|ejemplo|exemple)\b(.{0,30})$/;

export const formatExample: TaskRule = {
  id: 'leak/format-example',
  says: 'The example of the reply format is the answer',
  mend: 'Put a placeholder there, such as {"answer": <number>}, or use the same example in every task.',
  find: (subject) => {
    const { layout, isAsked } = subject;
    const isShown = (place: Place): boolean => {
      if (isAnswerField(place)) return true;
      const near = layout().sentences.slice(Math.max(0, place.sentenceIndex - 1), place.sentenceIndex + 1);
      return near.some(({ kind }) => kind === 'format') && isForExample(place) && isWholeValue(place, isAsked);
    };
    return leakAt(subject, findFreePlace(subject, isShown));
  },
};

export function isAnswerField({ before }: Place): boolean {
  return ANSWER_FIELD.test(before);
}

function isForExample({ before }: Place): boolean {
  const between = FOR_EXAMPLE.exec(before)?.[1];
  return between !== undefined && wordsOf(between).every(isTalk);
}

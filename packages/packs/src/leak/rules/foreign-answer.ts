import { wordsOf, originalSpan } from '../text/text.ts';
import { isAnswerNoun, isLink, isNegation } from '../text/vocabulary.ts';
import type { TaskRule } from './rule.ts';

const isForeignNoun = (word: string): boolean => isAnswerNoun(word) && !/^(?:answer|ans|boxed)$/.test(word);
const LONGEST_REMARK_WORDS = 8;

/** The scan cannot translate, so it cannot tell whether the announced value is the key. */
export const foreignAnswer: TaskRule = {
  id: 'leak/foreign-answer',
  says: 'A remark in another language seems to announce an answer',
  mend: 'Check whether it is a translation of the key, and remove it if so.',
  find: ({ task, text, layout, pack }) => {
    if (task.type === 'numeric' || !text.words.some((word) => isForeignNoun(word.text))) return undefined;
    if (!/\b(?:the|what|which)\b/.test(text.folded)) return undefined;
    const remark = layout().sentences.find((sentence) => {
      const words = wordsOf(sentence.text);
      const noun = words.findIndex(isForeignNoun);
      if (sentence.kind === 'ask' || noun < 0 || words.length > LONGEST_REMARK_WORDS || /["<]/.test(sentence.text))
        return false;
      const value = words.slice(noun + 1).filter((word) => !isLink(word));
      const isLinked = isLink(words[noun + 1]) || sentence.text.includes(`${words[noun]}:`);
      return isLinked && value.length > 0 && !value.some(isNegation) && !pack.template().isShared(sentence);
    });
    return (
      remark && {
        severity: 'warning',
        span: originalSpan(text, remark),
      }
    );
  },
};

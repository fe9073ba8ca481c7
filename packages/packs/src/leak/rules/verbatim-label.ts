import { namesRival } from '../place/alternatives.ts';
import { findFreePlace } from '../subject.ts';
import { originalOf } from '../text/text.ts';
import { type TaskRule, leakAt } from './rule.ts';

const IDENTIFIER = /[a-z]_[a-z]/i;
const LONGEST_PROMPT_COMPARED = 20_000;

/** Nobody writes `card_lost` in a message: only someone who has seen the label does. */
export const verbatimLabel: TaskRule = {
  id: 'leak/verbatim-label',
  says: 'The prompt has the exact label, and no other label',
  mend: 'Remove the label, or list all labels alike.',
  find: (subject) => {
    const { task, text, rivals } = subject;
    if (task.type !== 'categorical' || !IDENTIFIER.test(task.expected)) return undefined;
    const place = findFreePlace(
      subject,
      ({ mention }) => mention.form === 'phrase' && IDENTIFIER.test(originalOf(text, mention)),
    );
    if (!place || !rivals().isClosed) return undefined;
    const identifiers = text.folded
      .slice(0, LONGEST_PROMPT_COMPARED)
      .split(/\W+/)
      .filter((word) => word.includes('_'));
    const hasOthers = new Set(identifiers).size > 1;
    return hasOthers && namesRival(identifiers.join(' , '), rivals())
      ? undefined
      : leakAt(subject, place, hasOthers ? 'warning' : 'error');
  },
};

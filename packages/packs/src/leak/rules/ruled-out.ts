import { sidesOf } from '../spelling/aliases.ts';
import { examine, isExplained } from '../subject.ts';
import { viewPrompt } from '../task-view.ts';
import { squash } from '../text/text.ts';
import { isCondition } from '../text/vocabulary.ts';
import { type TaskRule, leakAt } from './rule.ts';

const DENIAL = /\b(?:answer is(?: not|n't)|(?:not|n't|never) (?:answer|say|pick|choose))[ "'(]+/;
const ENDS_IN_DENIAL = new RegExp(`${DENIAL.source}$`);

export const ruledOut: TaskRule = {
  id: 'leak/ruled-out',
  says: 'The prompt rules out the only other answer',
  mend: 'Remove the remark.',
  find: ({ task, text, pack }) => {
    if (task.type !== 'categorical' || !DENIAL.test(text.folded)) return undefined;
    const key = squash(task.expected);
    const others = task.choices?.filter((choice) => squash(choice) !== key) ?? sidesOf(key)?.[1].slice(0, 1);
    if (others?.length !== 1) return undefined;
    const rival = examine(viewPrompt({ ...task, expected: others[0] as string }), pack);
    const denied = rival.places().find((place) => {
      const { role, before, lead, tail } = place;
      const isFlat = tail.length === 0 && !lead.some(isCondition);
      return role === 'denied' && isFlat && ENDS_IN_DENIAL.test(before) && !isExplained(rival, place);
    });
    return leakAt(rival, denied);
  },
};

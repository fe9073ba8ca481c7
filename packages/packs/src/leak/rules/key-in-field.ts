import { type Place, type Subject, slotAt } from '../subject.ts';
import { fieldOf } from '../text/layout.ts';
import { type TaskRule, leakAt } from './rule.ts';

const FEWEST_SIBLINGS = 7;

export const keyInField: TaskRule = {
  id: 'leak/key-in-field',
  says: 'This field holds the key in every task that has it',
  mend: 'Remove the field from the prompts, or move it to meta.',
  find: (subject) => {
    if (subject.pack.taskCount <= FEWEST_SIBLINGS) return undefined;
    return leakAt(
      subject,
      subject.places().find((place) => isKeyField(subject, place)),
    );
  },
};

function isKeyField(subject: Subject, place: Place): boolean {
  const { role, before, after, sentence, mention } = place;
  const isField = /\w["']?[:=] ?["']?$/.test(before) && /^["']?(?:[,;|}\]).]|$| \|)/.test(after);
  const isInput = role === 'material' || role === 'example' || (sentence.kind === 'ask' && fieldOf(sentence));
  if (!isField || isInput || mention.form === 'reverse-order' || sentence.kind === 'option') return false;
  const { ownKeys, otherValues } = slotAt(subject, place);
  return ownKeys.length >= FEWEST_SIBLINGS && otherValues === 0 && new Set(ownKeys).size > 1;
}

import { isAfterTask, isTaskComplete } from '../place/afterthought.ts';
import { type Place, type Subject, isExplained } from '../subject.ts';
import { type TaskRule, leakAt } from './rule.ts';

const EQUALS = /(?:=|≈|\b(?:equals|makes|gives|is))\s*[$€£]?$/;
const OPERATION =
  /\d[^\d=]{0,30}?(?:[-+*/×÷^]| x |\dx\d|\b(?:plus|minus|times|divided by|multiplied by)\b|% of)[^\d=]{0,12}\d/;
/** A letter that stands for a number makes it an equation to solve. An `x` between two numbers multiplies. */
const UNKNOWN = /\d[a-z]\b|(?<![\w'/])(?<!\d )[b-hj-z](?= ?[-+*/=^(])|[-+*/] ?[b-z]\b(?!\/)/;
const GOES_ON = /^ ?[-+*/×÷^] ?[\d(]/;

export const workedSolution: TaskRule = {
  id: 'leak/worked-solution',
  says: 'The prompt works the answer out',
  mend: 'Remove the working. It may have come along from the answer column of a dataset.',
  find: (subject) => {
    const isWorked = (place: Place): boolean => isResultOfSum(subject, place) && !isExplained(subject, place);
    return leakAt(subject, subject.places().findLast(isWorked));
  },
};

function isResultOfSum(subject: Subject, place: Place): boolean {
  const { mention, before, after, role, sentence } = place;
  if (mention.form !== 'number' || !EQUALS.test(before) || GOES_ON.test(after)) return false;
  if (['asked', 'quoted', 'example', 'material'].includes(role) || sentence.kind === 'option') return false;
  const left = before.split(/=(?=.*=)/).at(-1) ?? '';
  if (!OPERATION.test(left) || UNKNOWN.test(left)) return false;
  if (/<<[^>]*$/.test(before) || /^\W*(?:hint|solution|working|work|step)\b/.test(sentence.line.text)) return true;
  return isAfterTask(subject, place) && isTaskComplete(subject, place);
}

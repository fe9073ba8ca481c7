import {
  endsInOwnText,
  isAfterTask,
  isTaskComplete,
  otherRemarks,
  reworksInput,
  subjectWords,
} from '../place/afterthought.ts';
import { hasOtherNumber, isWholeValue } from '../place/announcements.ts';
import { hasOtherNames } from '../place/names.ts';
import { type Place, type Subject, findFreePlace } from '../subject.ts';
import { fieldOf } from '../text/layout.ts';
import { isUnspaced } from '../text/text.ts';
import { isFunctionWord, isTalk, wordList } from '../text/vocabulary.ts';
import { type Leak, type TaskRule, leakAt } from './rule.ts';

const concludes = wordList('so therefore thus hence altogether overall finally daher donc entonces итого значит');
const explains = wordList('explanation rationale reason reasoning justification solution why');
/** Words that hand the solver a fact to use. */
const supplies = wordList('given use using take treat let consider recall each every per');

export const appendedAnswer: TaskRule = {
  id: 'leak/appended-answer',
  says: 'The answer stands after the question',
  mend: 'Remove the remark. If it is data that the task needs, move it before the question.',
  find: (subject) => {
    const judged = (severity: Leak['severity']): Leak | undefined =>
      leakAt(
        subject,
        findFreePlace(subject, (place) => judge(subject, place) === severity),
        severity,
      );
    return subject.task.type === 'ranking' ? undefined : (judged('error') ?? judged('warning'));
  },
};

function judge(subject: Subject, place: Place): Leak['severity'] | undefined {
  if (!isAfterTask(subject, place)) return undefined;
  return place.mention.form === 'number' ? judgeNumber(subject, place) : judgeWords(subject, place);
}

function judgeNumber(subject: Subject, place: Place): Leak['severity'] | undefined {
  const { lead, sentence } = place;
  if (!isTaskComplete(subject, place) || !hasFiguresBefore(subject, place)) return undefined;
  const isWhole = isWholeValue(place, subject.isAsked);
  if (concludes(lead[0]) && !/\d/.test(place.after) && isWholeValue(place, () => true)) return 'error';
  if (hasOtherNumber(place) || lead.some(supplies)) return undefined;
  const foreign = subjectWords(subject, place).filter((word) => !isUnspaced(word));
  const remarks = otherRemarks(subject, place);
  if (remarks.some(({ text }) => /\d/.test(text)))
    return isWhole && foreign.length === 0 && remarks.some(({ text }) => text.includes('=')) ? 'error' : undefined;
  if (isWhole && [...lead, ...place.tail].every(isTalk)) return 'error';
  if (endsInOwnText(subject)) return undefined;
  // "How much tax is due? The tax rate is 20%." gives a fact about the same subject.
  if (foreign.length > 0 && lead.some((word) => !isTalk(word) && subject.isAsked(word))) return 'warning';
  // A small number turns up by luck far more often than a large one.
  const value = Number(subject.task.expected);
  const isUnusual = Math.abs(value) > 12 || Math.abs(value % 1) > 0;
  if (isWhole && (foreign.length === 0 || isUnusual)) return 'error';
  if (isWhole && place.tail[0] !== 'and' && !fieldOf(sentence) && isRemarkByOwnWords(place)) return 'error';
  if (isUnusual && isFunctionWord(place.tail[0])) return 'error';
  return isWhole || isUnusual ? 'warning' : undefined;
}

/** A story is told in the third person; "I", "we" and "you" belong to its author and its reader. */
function isRemarkByOwnWords({ lead, sentence }: Place): boolean {
  return /^[([]/.test(sentence.text) || lead.some((word) => /^(?:i|we|you|my|our|your)$/.test(word));
}

/** A question that comes before all of its figures is followed by its operands. */
function hasFiguresBefore({ text, layout }: Subject, { sentence, lead, tail }: Place): boolean {
  const hasStory =
    layout().sentences[0]?.kind === 'statement' || /\d/.test(text.folded.slice(0, Math.min(sentence.start, 2000)));
  return hasStory || [...lead, ...tail].every(isTalk) || lead.length + tail.length < 8;
}

function judgeWords(subject: Subject, place: Place): Leak['severity'] | undefined {
  const { lead, tail, mention } = place;
  const isClosed = subject.rivals().isClosed;
  const isOnlyTalk = [...lead, ...tail].every(isTalk);
  if (!isTaskComplete(subject, place)) return undefined;
  if (explains(fieldOf(place.sentence)) && lead.every((word) => explains(word) || isTalk(word))) return 'error';
  const isAlone = otherRemarks(subject, place).length === 0;
  if (isOnlyTalk && (isAlone || lead.length > 0) && mention.form !== 'rewording') return 'error';
  if (endsInOwnText(subject) || !isAlone) return undefined;
  if (reworksInput(subject) || hasOtherNames(subject, place)) return undefined;
  if (mention.form === 'rewording') return 'error';
  const isWhole = isWholeValue(place, subject.isAsked);
  const isOperand = subject
    .places()
    .some((it) => it.mention.start < mention.start && it.role !== 'alternative' && it.role !== 'incidental');
  if (!isClosed && !isOperand) return 'error';
  // "Yes, this one is hard" does not speak of the question.
  if (lead.length === 0 && place.after.startsWith(',') && !tail.some(subject.isAsked)) return 'warning';
  const endsPhrase = isWhole || (lead.length > 0 && isFunctionWord(tail[0]));
  if (endsPhrase && (isClosed || subjectWords(subject, place).length === 0)) return 'error';
  return mention.form === 'alias' ? undefined : 'warning';
}

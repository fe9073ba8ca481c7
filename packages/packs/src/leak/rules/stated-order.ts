import { isAfterTask } from '../place/afterthought.ts';
import { isPointedAt } from '../place/announcements.ts';
import { readListings } from '../spelling/rankings.ts';
import { type Place, type Subject, isExplained } from '../subject.ts';
import { fold } from '../text/fold.ts';
import { type Span, type Text, wordsOf } from '../text/text.ts';
import { isAnswerCue, isTalk, wordList } from '../text/vocabulary.ts';
import { type TaskRule, leakAt } from './rule.ts';

const isSequenceWord = wordList(`first second third fourth fifth sixth seventh eighth followed follows precedes lastly
  ahead behind ending starting place dann danach puis luego затем`);
const REVERSED = /\b(?:revers\w*|backwards?|opposite|inverse|last to first|other way)\b/;

export const statedOrder: TaskRule = {
  id: 'leak/stated-order',
  says: 'The prompt lists the items again, in the order of the answer or its reverse',
  mend: 'Remove the second list, or give it the order of the first.',
  find: (subject) => {
    const { task, text } = subject;
    if (task.type !== 'ranking' || subject.mentions.length === 0) return undefined;
    const listings = readListings(text, task.expected);
    const isLeak = (place: Place): boolean => {
      const { form, start } = place.mention;
      const unlike = listings.find(({ order }) => order !== form);
      if (
        form === 'reverse-order' &&
        REVERSED.test(place.before + place.after) &&
        listings.length > 1 &&
        listings[0]?.start !== start
      )
        return true;
      if (!unlike || (form === 'reverse-order' && unlike.start > start)) return false;
      return isSecondList(subject, place, task.expected) && !isExplained(subject, place);
    };
    return leakAt(subject, subject.places().find(isLeak));
  },
};

function isSecondList(subject: Subject, place: Place, items: (string | number)[]): boolean {
  const { role, sentence, mention, lead } = place;
  const isPlain = isPlainList(subject.text, mention, items);
  if (items.length === 2 || mention.form === 'reverse-order') {
    if (role !== 'free' || !isPlain) return false;
    if (items.length <= 3)
      return lead.some(isAnswerCue) || (lead.length > 0 && isAfterTask(subject, place) && isPointedAt(place, true));
  }
  if (role === 'example') return isPlain && items.length > 3;
  if (
    /^[a-z]/.test(
      subject.layout().options.find(({ start, end }) => start <= mention.start && mention.end <= end)?.label ?? '',
    )
  )
    return false;
  const isOneSentence = mention.end <= sentence.end || sentence.kind === 'option' || lead.every(isTalk);
  if (isPlain && isOneSentence) return true;
  return items.length > 3 && isAfterTask(subject, place);
}

/** Nothing stands between the items but separators, figures and words such as "then". */
export function isPlainList(text: Text, { start, end }: Span, items: (string | number)[]): boolean {
  const own = new Set(wordsOf(fold(items.join(' ')).folded));
  const others = wordsOf(text.folded.slice(start, end)).filter((word) => !own.has(word));
  return others.every((word) => isTalk(word) || isSequenceWord(word) || /^\d|^[a-z]$/.test(word));
}

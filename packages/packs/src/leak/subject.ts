import { type Rivals, rivalsOf } from './evidence/labels.ts';
import type { PackEvidence } from './evidence/pack-evidence.ts';
import { type Slot, readSlot } from './evidence/siblings.ts';
import { lazy } from './lazy.ts';
import { startOfOwnQuestion } from './place/examples.ts';
import { type Role, roleOf } from './place/roles.ts';
import { type Surroundings, surroundingsOf } from './place/surroundings.ts';
import { stemsOf } from './spelling/rewording.ts';
import type { TaskView } from './task-view.ts';
import { textBefore, wordsOf } from './text/text.ts';

export interface Place extends Surroundings {
  role: Role;
}

/** A task under examination: what a rule is given. */
export interface Subject extends TaskView {
  pack: PackEvidence;
  rivals: () => Rivals;
  /** Where the task's own question starts, after any examples. */
  ownStart: () => number;
  places: () => Place[];
  /** Whether a word belongs to what the task asks, as "apples" does in "How many apples?". */
  isAsked: (word: string) => boolean;
}

/** Of a prompt that spells its answer more often than twice this, the first and the last so many are judged. */
const MOST_MENTIONS = 500;

export function examine(view: TaskView, pack: PackEvidence): Subject {
  const isInSystem = (): boolean => Boolean(pack.system?.placesOfKey(view.task).length);
  const rivals = lazy(() => rivalsOf(view, pack.labelCounts(), isInSystem));
  const ownStart = lazy(() => startOfOwnQuestion(view.layout()));
  const places = lazy(() =>
    view.mentions
      .filter((_, index) => index < MOST_MENTIONS || index >= view.mentions.length - MOST_MENTIONS)
      .map((mention) => surroundingsOf(view, mention))
      .map((around) => ({ ...around, role: roleOf(view, around, rivals, ownStart) })),
  );
  const asked = lazy(() => {
    const asks = view.layout().sentences.filter(({ kind }) => kind === 'ask');
    return stemsOf(asks.map(({ text }) => text).join(' '));
  });
  const isAsked = (word: string): boolean => [...stemsOf(word)].some((stem) => asked().has(stem));
  return { ...view, pack, rivals, ownStart, places, isAsked };
}

/** The first place without an innocent role that passes `test`, unless the pack's other tasks explain it. */
export function findFreePlace(subject: Subject, test: (place: Place) => boolean): Place | undefined {
  return subject.places().find((place) => place.role === 'free' && test(place) && !isExplained(subject, place));
}

/** Other tasks have the same sentence, or the same words before a value that is not their key: it matches by luck. */
export function isExplained(subject: Subject, place: Place): boolean {
  if (subject.pack.taskCount === 1) return false;
  if (subject.pack.template().isBoilerplate(place.sentence) && place.mention.end <= place.sentence.end) {
    const hasOwnWords =
      wordsOf(place.sentence.text).length >
      wordsOf(subject.text.folded.slice(place.mention.start, place.mention.end)).length;
    if (hasOwnWords) return true;
  }
  const { ownKeys, otherValues } = slotAt(subject, place);
  return (
    otherValues > 0 &&
    otherValues * 3 >= ownKeys.length &&
    otherValues * 4 >= siblingsOf(subject).length - ownKeys.length
  );
}

export function slotAt(subject: Subject, { mention, sentence }: Place): Slot {
  const lead = textBefore(subject.text, mention.start, sentence.start)
    .slice(-40)
    .replace(/[\s"'([*$€£]+$/, '');
  return wordsOf(lead).length === 0 ? { ownKeys: [], otherValues: 0 } : readSlot(lead, siblingsOf(subject));
}

export function siblingsOf({ pack, task }: Subject): TaskView[] {
  return pack.sample().filter((sibling) => sibling.task !== task && sibling.task.type === task.type);
}

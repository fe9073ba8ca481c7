// The commonest excuse: the key is there because the question needs it.
import { type PackStructure, type TaskStructure, memoized, sampleOf } from '../structure/read-tasks.ts';
import { lineAfter, lineBefore, overlaps, spansOf, wordsOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { MOST_SIBLINGS, type MentionExcuse, REACH } from './excuses.ts';
import { layoutOf } from './layout.ts';
import { type Mention, mentionsOf } from './mentions.ts';
import { namesRival } from './rivals.ts';
import {
  comesOf,
  isInQuestionsRow,
  isLinked,
  isWholeList,
  endsClause,
  endsEquation,
  followsItsOperands,
  followsNoteWord,
  isConcluded,
  isIdentifier,
  isInFormula,
  isInNote,
  isPointedAt,
  standsAlone,
} from './signs.ts';
import { countShared, stemsOf } from './vocabulary.ts';

/** A remark is short. What goes on for longer is the task's material. */
const LONGEST_REMARKS = 200;

export const ownData: MentionExcuse = {
  name: "the question's own data",
  explains({ span: mention }, structure) {
    if (isQuestionsNumber(mention) || isOnlySigns(mention)) return true;
    if (mention.zone === 'question') return isDataInQuestion(mention, structure);
    if (mention.zone === 'remark') return isDataAfterQuestion(mention, structure);
    if (mention.zone === 'comment') return isInFormula(mention) || countsSomethingElse(mention, structure);
    if (mention.zone === 'system') return mention.kind === 'phrase' && countsSomethingElse(mention, structure);
    if (mention.zone === 'assistant') return mentionsOf(structure).some(({ zone }) => zone === 'user');
    const isTold = isPointedAt(mention) && endsClause(mention);
    return mention.zone === 'user' && !isTold && !isInNote(mention) && !isIdentifier(mention);
  },
};

/** A key such as a closing bracket is made of what its question is made of. */
function isOnlySigns({ source, start, end }: Mention): boolean {
  return /^[\W_]+$/.test(source.text.plain.slice(start, end).replace(/[^\0-~]/g, 'x'));
}

/** A heading such as "Exercise 15" or "Invoice no. 120". */
function isQuestionsNumber(mention: Mention): boolean {
  const isHeading =
    mention.start === mention.lineStart.length && /^[#* ]*[a-z]+ (?:no\. ?|#)?$/.test(mention.lineStart);
  return isHeading && mention.kind === 'number' && /^\W?$/.test(mention.lineEnd) && !isPointedAt(mention);
}

function isDataInQuestion(mention: Mention, structure: TaskStructure): boolean {
  const { pack, task, keyed } = structure;
  const { ask } = layoutOf(structure);
  if (isInNote(mention) && !opensPrompt(mention, structure)) return false;
  if (mention.kind === 'list' || isInFormula(mention)) return true;
  if (keyed) {
    const isField = standsAlone(mention) && /^[^:]{1,24}: ?$/.test(mention.lineStart) && mention.lineEnd.trim() === '';
    return !isField || isInTable(mention, structure.ownStart, /: /g) || usuallyHoldsKey(pack);
  }
  if (traitsOf(task).isLabel && mention.kind === 'phrase') {
    // A message may use its label's words, but not as a field, a cell or an identifier.
    if (isWholeList(mention) || isInAddedField(mention) || isConcluded(mention)) return false;
    const isApart = standsAlone(mention) && mention.lineStart !== '' && !opensPrompt(mention, structure);
    return !isIdentifier(mention) && (!isApart || usuallyHoldsKey(pack));
  }
  if (usuallyHoldsKey(pack)) return true;
  if (!ask) return mention.isCommon || !endsClause(mention) || !isWorkedOutAlone(mention, structure);
  if (overlaps(ask, mention))
    return !standsAlone(mention) || mention.isCommon || !comesOf(mention, layoutOf(structure).numbers);
  if (mention.isCommon) return !(followsNoteWord(mention) && isOnUnrelatedLine(mention, structure));
  if (/\d/.test(mention.source.text.folded.slice(mention.start, mention.end)) || mention.kind === 'number') {
    const isResult = endsEquation(mention) || followsItsOperands(mention);
    return !isResult && !(followsNoteWord(mention) && endsClause(mention)) && !isSuperfluous(mention, structure);
  }
  return standsAmongNames(mention, structure) && !followsNoteWord(mention);
}

function isDataAfterQuestion(mention: Mention, structure: TaskStructure): boolean {
  const { text, task, keyed, stemEnd } = structure;
  const { ask, taskEnd, awaitsMaterial, numbers } = layoutOf(structure);
  if (isInQuestionsRow(mention) || isWholeList(mention)) return false;
  if (isInFormula(mention) || isInTable(mention, taskEnd) || countsSomethingElse(mention, structure)) return true;
  if (keyed || followsNoteWord(mention) || isInNote(mention) || isIdentifier(mention)) return false;

  const end = Math.max(stemEnd, mention.end);
  const isInLastSentence = text.folded.slice(mention.end + mention.after.length, end).trim() === '';
  if (traitsOf(task).isLabel && mention.kind === 'phrase') {
    const opensMaterial = !/\S.*\n/.test(text.folded.slice(taskEnd, mention.start));
    if (awaitsMaterial && opensMaterial && !/[|\t]|\S[,;]$/.test(mention.lineStart)) return true;
    return !standsAlone(mention) && mayBeMessage(mention, structure);
  }
  if (isPointedAt(mention) && isInLastSentence) return false;
  if (end - taskEnd > LONGEST_REMARKS && !isInLastSentence) return true;
  if (mention.kind !== 'number') return awaitsMaterial || (!ask && !isInLastSentence);
  const around = text.plain.slice(Math.max(taskEnd, mention.start - REACH), Math.min(end, mention.end + REACH));
  const needsNumbers = awaitsMaterial || numbers.length === 0 || (!ask && !isInLastSentence);
  return needsNumbers && (awaitsMaterial || namesRival(around, structure));
}

/** A message to classify may have several lines, and questions of its own. */
function mayBeMessage(mention: Mention, structure: TaskStructure): boolean {
  const { pack, text, ownStart, stemEnd } = structure;
  const { ask, awaitsMaterial } = layoutOf(structure);
  if (!awaitsMaterial && ask && pack.isTemplate(text.folded.slice(ask.start, ask.end))) return false;
  if (isPointedAt(mention) || isInAddedField(mention) || mention.start >= stemEnd) return false;
  const isOnLastLine = mention.end + mention.lineEnd.length >= stemEnd;
  const isOnFirstLine = !text.folded.slice(ownStart, mention.start).trimStart().includes('\n');
  return isOnFirstLine || !isOnLastLine || usuallyHoldsKey(pack);
}

/** A letter, a short word or a small number inside a sentence about something else, as in "[5 marks]". */
function countsSomethingElse(mention: Mention, { text, ownStart }: TaskStructure): boolean {
  if (!mention.isCommon || endsClause(mention) || isPointedAt(mention) || isInNote(mention)) return false;
  if (mention.kind !== 'number') return mention.kind === 'phrase';
  if (isLinked(mention) && mention.before.length > 1) return false;
  const [unit] = stemsOf(wordsOf(mention.after)[0] ?? '');
  const question = text.folded.slice(Math.max(ownStart, mention.start - REACH), mention.start - mention.before.length);
  return unit !== undefined && !stemsOf(question).has(unit);
}

/** Whether it is in the prompt's first field, which holds the task's input whatever its name. */
function opensPrompt(mention: Mention, { text, ownStart, task }: TaskStructure): boolean {
  const earlier = text.folded.slice(ownStart, mention.start).trimStart();
  return Boolean(traitsOf(task).isLabel) && /^(?:[^\n:,;|\t]{0,30}:[^\n|\t]*)?$/.test(earlier);
}

/** A field that opens in the middle of a line, after the message has ended, as "Tip:" may. */
function isInAddedField(mention: Mention): boolean {
  const isLaterSentence = mention.lineStart.length > mention.before.length;
  return isLaterSentence && /^[^\s:]{1,12}: /.test(mention.before) && endsClause(mention);
}

/** Whether the task could do without the line or the field that holds the mention. */
function isSuperfluous(mention: Mention, structure: TaskStructure): boolean {
  const isOwnLine =
    !/\d/.test(mention.lineStart + mention.lineEnd) &&
    mention.end + mention.lineEnd.length < layoutOf(structure).ask!.start;
  const isApart = (isOwnLine || standsAlone(mention)) && !isInTable(mention, structure.ownStart, /[|\t,;:=]/g);
  return (isApart && comesOf(mention, layoutOf(structure).numbers)) || isOnUnrelatedLine(mention, structure);
}

/** Whether its sentence has no other number, and the task's other numbers come to it. */
function isWorkedOutAlone(mention: Mention, structure: TaskStructure): boolean {
  return !/\d/.test(mention.before + mention.after) && comesOf(mention, layoutOf(structure).numbers);
}

/** A line with no other number that shares no word with the rest of the task gives the task nothing. */
function isOnUnrelatedLine(mention: Mention, structure: TaskStructure): boolean {
  const { text, ownStart, stemEnd } = structure;
  const line = `${mention.lineStart} ${mention.lineEnd}`;
  if (/\d/.test(line) || stemsOf(line).size < 2 || layoutOf(structure).numbers.length < 3) return false;
  const [start, end] = [mention.start - mention.lineStart.length, mention.end + mention.lineEnd.length];
  const above = text.folded.slice(Math.max(ownStart, start - REACH), start);
  const below = text.folded.slice(end, Math.min(stemEnd, end + REACH));
  return countShared(stemsOf(line), stemsOf(`${above} ${below}`)) === 0 && !isInTable(mention, ownStart, /[|\t,;:=]/g);
}

/** A puzzle or a passage has several names, so to name the right one among them gives nothing away. */
function standsAmongNames(mention: Mention, structure: TaskStructure): boolean {
  const { text, ownStart } = structure;
  const { ask, taskEnd } = layoutOf(structure);
  if (isInTable(mention, ownStart)) return true;
  const key = text.plain.slice(mention.start, mention.end);
  const asked = ask ? text.plain.slice(ask.start, ask.end) : '';
  const material = text.plain.slice(Math.max(ownStart, mention.start - REACH), Math.min(taskEnd, mention.end + REACH));
  const names = spansOf(material, /(?<=[a-z,] )[A-Z][a-z]+/g).filter(({ text: name }) => !(key + asked).includes(name));
  return /^[A-Z]/.test(key) && names.length > 0;
}

/** Whether the line above or below, from `from` on, has as many cells as the mention's own. */
function isInTable(mention: Mention, from: number, divider: RegExp = /[|\t]|[,;](?! )|": |^[-*•] (?=.*:)/g): boolean {
  const { folded } = mention.source.text;
  const [start, end] = [mention.start - mention.lineStart.length, mention.end + mention.lineEnd.length];
  const dividersOf = (line: string): string => (line.replace(/\d,\d{3}\b/g, '').match(divider) ?? []).join('');
  const own = dividersOf(folded.slice(start, end));
  if (own === '' || start < from || isInNote(mention) || followsNoteWord(mention)) return false;
  const above = lineBefore(folded, Math.max(0, start - 1));
  const neighbours = [start - above.length > from ? above : '', lineAfter(folded, end + 1)];
  return neighbours.some((line) => dividersOf(line) === own);
}

/** In an extractive pack, or one of messages that use their labels' words, the key in the material is the design. */
const usuallyHoldsKey = memoized(({ tasks }: PackStructure): boolean => {
  const siblings = sampleOf(tasks, MOST_SIBLINGS);
  const holding = siblings.filter((task) =>
    mentionsOf(task).some((mention) => mention.zone === 'question' && !standsAlone(mention)),
  );
  return holding.length >= Math.max(4, siblings.length / 4);
});

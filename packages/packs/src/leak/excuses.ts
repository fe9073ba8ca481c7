// The four innocent reasons for which a task may spell its answer.
import { groupBy } from '@swarph/base';
import { keyText } from '@swarph/engine';
import { choicesOf } from '../structure/options.ts';
import { type PackStructure, type TaskStructure, lastQuestionIn, memoized, sampleOf } from '../structure/read-tasks.ts';
import type { Excuse } from '../structure/rule.ts';
import { lineAfter, lineBefore, overlaps, spansOf, wordsOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { layoutOf } from './layout.ts';
import { type Mention, type MentionHit, isInPrompt, mentionsOf, sentenceOf } from './mentions.ts';
import { isListed, namesRival, rivalsIn } from './rivals.ts';
import {
  announcementOf,
  comesOf,
  isInQuestionsRow,
  isLinked,
  isWholeList,
  endsClause,
  endsEquation,
  followsItsOperands,
  followsNoteWord,
  isConditional,
  isIdentifier,
  isInFormula,
  isInNote,
  isPointedAt,
  standsAlone,
} from './signs.ts';
import { countShared, stemsOf } from './vocabulary.ts';

type MentionExcuse = Excuse<TaskStructure, MentionHit>;

/** How far from a mention its context is read, which keeps the time linear in a long text. */
const REACH = 2000;
const MOST_SIBLINGS = 48;
/** A remark is short. What goes on for longer is the task's material. */
const LONGEST_REMARKS = 200;

export const ownData: MentionExcuse = {
  name: "the question's own data",
  explains({ span: mention }, structure) {
    if (isQuestionsNumber(mention)) return true;
    if (mention.zone === 'question') return isDataInQuestion(mention, structure);
    if (mention.zone === 'remark') return isDataAfterQuestion(mention, structure);
    if (mention.zone === 'comment') return isInFormula(mention) || countsSomethingElse(mention, structure);
    if (mention.zone === 'system') return mention.kind === 'phrase' && countsSomethingElse(mention, structure);
    if (mention.zone === 'assistant') return mentionsOf(structure).some(({ zone }) => zone === 'user');
    const isTold = isPointedAt(mention) && endsClause(mention);
    return mention.zone === 'user' && !isTold && !isInNote(mention) && !isIdentifier(mention);
  },
};

export const alternative: MentionExcuse = {
  name: 'one of several alternatives',
  explains({ span: mention }, structure) {
    if (mention.zone !== 'system') return isAlternative(mention, structure);
    // Every task with this key has the same mention.
    const verdict = verdictsInSystem(mention);
    return (verdict.isAlternative ??= isAlternative(mention, structure));
  },
};

export const template: MentionExcuse = {
  name: 'part of the template',
  explains: ({ span: mention }, structure) => isOfTemplate(mention, structure),
};

export const otherExample: MentionExcuse = {
  name: "another example's answer",
  explains({ span: mention }, structure) {
    if (mention.zone === 'example') return true;
    if (mention.zone === 'assistant') {
      const asked = mention.previousTurn?.folded ?? '';
      // A turn that only chats is no example.
      const isChat =
        wordsOf(`${mention.before} ${mention.after}`).length > 2 &&
        !lastQuestionIn(asked, { start: 0, end: asked.length });
      return !isChat || mention.isCommon;
    }
    const earlier = mention.source.text.folded.slice(Math.max(0, mention.start - 300), mention.start);
    if (mention.zone === 'system') return EXAMPLE_INPUT.test(earlier);
    return mention.zone === 'question' && standsBetweenQuestions(mention, structure);
  },
};

const verdictsInSystem = memoized<Mention, { isAlternative?: boolean }>(() => ({}));

/** A heading such as "Exercise 15" or "Invoice no. 120". */
function isQuestionsNumber(mention: Mention): boolean {
  const isHeading =
    mention.start === mention.lineStart.length && /^[#* ]*[a-z]+ (?:no\. ?|#)?$/.test(mention.lineStart);
  return isHeading && mention.kind === 'number' && /^\W?$/.test(mention.lineEnd) && !isPointedAt(mention);
}

function isDataInQuestion(mention: Mention, structure: TaskStructure): boolean {
  const { pack, task, keyed } = structure;
  const { ask } = layoutOf(structure);
  if (mention.kind === 'list' || isInFormula(mention)) return true;
  if (isInNote(mention) && !opensPrompt(mention, structure)) return false;
  if (keyed) {
    const isField = standsAlone(mention) && /^[^:]{1,24}: ?$/.test(mention.lineStart) && mention.lineEnd.trim() === '';
    return !isField || isInTable(mention, structure.ownStart, /: /g) || usuallyHoldsKey(pack);
  }
  if (traitsOf(task).isLabel && mention.kind === 'phrase') {
    // A message may use its label's words, but not as a field, a cell or an identifier.
    if (isWholeList(mention) || isInAddedField(mention)) return false;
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
  return isOnFirstLine ? !/\([^)]*$/.test(mention.lineStart) : !isOnLastLine || usuallyHoldsKey(pack);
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
  return Boolean(traitsOf(task).isLabel) && /^(?:[^\n:,;|\t]{0,30}:[^\n]*)?$/.test(earlier) && !/[|\t]/.test(earlier);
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

function isAlternative(mention: Mention, structure: TaskStructure): boolean {
  const { plain } = mention.source.text;
  const announcement = announcementOf(mention);
  if (mention.zone === 'option') return !/[:\]]/.test(announcement ?? '');
  const isCell = mention.kind === 'number' && isInQuestionsRow(mention);
  if (!isCell && !endsEquation(mention) && isListed(plain, mention, structure)) return true;
  if (sharesLeadWithRival(mention, structure, announcement ?? mention.lead.slice(-12))) return true;
  if (announcement !== undefined && !isConditional(mention)) return false;
  if (mention.zone === 'system') {
    // Without `choices`, the other labels that `system` defines may be unknown.
    const mayDefineLabels = traitsOf(structure.task).isLabel && choicesOf(structure.task).length === 0;
    const isSoleValue = isWholeList(mention);
    if (mayDefineLabels && !isSoleValue && (isConditional(mention) || !followsNoteWord(mention))) return true;
    return namesRival(plain.slice(Math.max(0, mention.start - REACH), mention.end + REACH), structure);
  }
  if (isConditional(mention) && (mention.kind !== 'number' || announcement !== undefined)) {
    const line = plain.slice(mention.start - mention.before.length, mention.end + mention.lineEnd.length);
    if (namesRival(line, structure)) return true;
  }
  if (announcement !== undefined) return namesRival(plain.slice(mention.end, mention.end + 200), structure);
  return isInPrompt(mention) && !followsNoteWord(mention) && isNamedNoMoreThanRival(structure);
}

/** As in "Reply APPROVE if ... Reply DENY if ...". */
function sharesLeadWithRival(mention: Mention, structure: TaskStructure, lead: string): boolean {
  if (lead.trim().length < 3) return false;
  const { plain, folded } = mention.source.text;
  const from = Math.max(isInPrompt(mention) ? structure.ownStart : 0, mention.start - REACH);
  const around = folded.slice(from, mention.end + REACH);
  for (let at = around.indexOf(lead); at >= 0; at = around.indexOf(lead, at + lead.length)) {
    const start = from + at + lead.length;
    const [value = ''] = lineAfter(plain, start).split(/(?<=\S)[ "]/, 1);
    if (start === mention.start || !namesRival(value, structure)) continue;
    if (!isListed(plain, { start, end: start + value.length }, structure)) return true;
  }
  return false;
}

/** A prompt that defines its labels, or gives a rule for each, names the right one no more often than another. */
const isNamedNoMoreThanRival = memoized((structure: TaskStructure): boolean => {
  const { task, text, ownStart, options, keyed } = structure;
  if (!traitsOf(task).isLabel) return false;
  const from = keyed ? options.at(-1)!.end : ownStart;
  const own = mentionsOf(structure).filter((mention) => isInPrompt(mention) && mention.start >= from);
  const rivals = groupBy(rivalsIn(text.plain.slice(from), structure), (name) => name);
  // A remark may name one wrong answer too, so it takes all the options, or half of the labels.
  const needed = keyed ? options.length - 1 : Math.max(1, Math.floor(choicesOf(task).length / 2));
  return [...rivals.values()].filter(({ length }) => length >= own.length).length >= needed;
});

/** Whether tasks with other keys have the same words, or put a wrong answer in the same place. */
export function isOfTemplate(mention: Mention, { pack }: TaskStructure): boolean {
  if (mention.zone === 'system') return hasSeveralKeys(pack);
  if (!isInPrompt(mention)) return false;
  return pack.isTemplate(sentenceOf(mention)) || isSlot(pack, announcementOf(mention) ?? mention.lead.slice(-20));
}

const hasSeveralKeys = memoized(
  ({ sample }: PackStructure) => new Set(sample.map(({ task }) => keyText(task))).size > 1,
);
const slotsOf = memoized(({ tasks }: PackStructure) => ({
  siblings: sampleOf(tasks, MOST_SIBLINGS),
  verdicts: new Map<string, boolean>(),
}));

/** Words such as "I think the answer is" tell nothing if a fair share of the tasks put a wrong answer after them. */
function isSlot(pack: PackStructure, lead: string): boolean {
  if (!/[a-z]{2}|[^\0-~]/.test(lead)) return false;
  const { siblings, verdicts } = slotsOf(pack);
  if (!verdicts.has(lead)) {
    verdicts.set(lead, siblings.filter((task) => hasRivalAfter(task, lead)).length >= siblings.length / 4);
  }
  return verdicts.get(lead)!;
}

function hasRivalAfter(structure: TaskStructure, lead: string): boolean {
  const { folded, plain } = structure.text;
  // Only the end is searched, so that long prompts are not read again for each lead.
  const from = Math.max(structure.ownStart, folded.length - 2 * REACH);
  const at = folded.slice(from).lastIndexOf(lead);
  if (at < 0) return false;
  const start = from + at + lead.length;
  // A number in words may go on past the first of them.
  const isOwn = (mention: Mention): boolean => isInPrompt(mention) && overlaps(mention, { start, end: start + 2 });
  if (mentionsOf(structure).some(isOwn)) return false;
  const [value = ''] = lineAfter(plain, start).split(/(?<=\S)(?:"|[.,]? |\.$)/, 1);
  return namesRival(value, structure) && !isListed(plain, { start, end: start + value.length }, structure);
}

/** An example's input: a question, a quotation, a list of options, a field, or the left side of an arrow or a table. */
const EXAMPLE_INPUT = /\?|"\W+the answer|\n\W*b[.)] |^(?:q|user|input|text):|\S ?(?:[-=]>|→|\|) *$/m;

/** An example's answer stands between its own question and a new one, which starts a paragraph or a field. */
function standsBetweenQuestions(mention: Mention, structure: TaskStructure): boolean {
  const { folded } = structure.text;
  const later = folded.slice(mention.end, Math.min(layoutOf(structure).taskEnd, mention.end + REACH));
  const [, next] = later.split(/\n\n|\n(?=[a-z]+ ?\d*:)/, 2);
  if (next === undefined || wordsOf(later).length < 3) return false;
  const earlier = { start: Math.max(0, mention.start - REACH), end: mention.start };
  const field = /^\s*([a-z ]+):/.exec(next)?.[0];
  const repeatsField = field !== undefined && folded.slice(earlier.start, earlier.end).includes(field.trim());
  return repeatsField || lastQuestionIn(folded, earlier) !== undefined;
}

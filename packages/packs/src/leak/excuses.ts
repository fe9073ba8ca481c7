// Innocent reasons for which a task may spell its answer. The fourth is in own-data.ts.
import { groupBy } from '@swarph/base';
import { keyText } from '@swarph/engine';
import { choicesOf } from '../structure/options.ts';
import { type PackStructure, type TaskStructure, lastQuestionIn, memoized, sampleOf } from '../structure/read-tasks.ts';
import type { Excuse } from '../structure/rule.ts';
import { lineAfter, overlaps, wordsOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { layoutOf } from './layout.ts';
import { type Mention, type MentionHit, isInPrompt, mentionsOf, sentenceOf } from './mentions.ts';
import { isListed, namesRival, rivalsIn } from './rivals.ts';
import {
  announcementOf,
  isInQuestionsRow,
  isWholeList,
  endsEquation,
  followsNoteWord,
  isConditional,
} from './signs.ts';

export type MentionExcuse = Excuse<TaskStructure, MentionHit>;

/** How far from a mention its context is read, which keeps the time linear in a long text. */
export const REACH = 2000;
export const MOST_SIBLINGS = 48;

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
    return (mention.zone === 'question' || mention.zone === 'remark') && standsBetweenQuestions(mention, structure);
  },
};

const verdictsInSystem = memoized<Mention, { isAlternative?: boolean }>(() => ({}));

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

/** An example's answer comes between its own question and a new one, which starts a paragraph or a field. */
function standsBetweenQuestions(mention: Mention, structure: TaskStructure): boolean {
  const { folded } = structure.text;
  const { ask, taskEnd } = layoutOf(structure);
  const later = folded.slice(mention.end, Math.min(ask ? taskEnd : structure.stemEnd, mention.end + REACH));
  const [, next] = later.split(/\n\n|\n(?=[a-z]+ ?\d*:)/, 2);
  if (next === undefined || wordsOf(later).length < 3) return false;
  const earlier = { start: Math.max(0, mention.start - REACH), end: mention.start };
  const field = /^\s*([a-z ]+):/.exec(next)?.[0];
  const repeatsField = field !== undefined && folded.slice(earlier.start, earlier.end).includes(field.trim());
  return repeatsField || lastQuestionIn(folded, earlier) !== undefined;
}

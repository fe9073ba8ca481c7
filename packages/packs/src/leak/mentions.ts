// Every place where a task's texts spell its answer, with the position and the words that surround it.
import { type Option, letterOf } from '../structure/options.ts';
import { type PackStructure, type TaskStructure, memoized } from '../structure/read-tasks.ts';
import type { Hit, Source } from '../structure/rule.ts';
import { type Text, lineAfter, lineBefore, overlaps, readText, sentenceAround } from '../structure/text.ts';
import { layoutOf } from './layout.ts';
import { type AnswerForm, type Spelling, answerFormsOf, findSpellings } from './spellings.ts';
import { findSpellingsInSystem } from './system-index.ts';

/** A `remark` follows the complete task. A `comment` may appear anywhere in the prompt. */
export type Zone = 'example' | 'question' | 'option' | 'remark' | 'comment' | 'user' | 'assistant' | 'system';

export interface Mention extends Spelling {
  source: Source;
  zone: Zone;
  /** The rest of its sentence, folded. */
  before: string;
  after: string;
  /** The same as `before`, or the line above if that ends in a colon and introduces the mention. */
  lead: string;
  /** The rest of its line, folded. */
  lineStart: string;
  lineEnd: string;
  /** In `history`, the turn before. */
  previousTurn?: Text;
}

/** A hit on a mention. One that the pack's template explains is the same for many tasks, and is reported once. */
export interface MentionHit extends Hit {
  span: Mention;
  isOfTemplate?: boolean;
}

/** Of a text that spells the answer more often than twice this, the first and the last so many are judged. */
const MOST_MENTIONS = 100;
const LEAD_LENGTH = 120;

export const mentionsOf = memoized((structure: TaskStructure): Mention[] => {
  const { pack, task, index, text } = structure;
  const forms = answerFormsOf(structure);
  const prompt = { text, path: ['tasks', index, 'prompt'] };
  const turns = (task.history ?? []).map(({ role, content }, turn) => ({
    role,
    text: readText(content),
    path: ['tasks', index, 'history', turn, 'content'],
  }));
  return [
    ...spellingsIn(text, forms).flatMap((spelling) => {
      const isOwnOption = structure.keyed && overlaps(spelling, structure.keyed) && !isLabelled(text, spelling);
      // An option's own letter and text say nothing. `leak/marked-option` looks at what else it has.
      return isOwnOption ? [] : [withinComment(inContext(spelling, prompt, zoneOf(structure, spelling)), structure)];
    }),
    ...turns.flatMap((turn, place) =>
      spellingsIn(turn.text, forms).map((spelling) => ({
        ...inContext(spelling, turn, turn.role === 'tool' ? 'user' : turn.role),
        previousTurn: turns[place - 1]?.text,
      })),
    ),
    ...forms.flatMap((form) => mentionsInSystem(pack, form)),
  ];
});

export function hitOn(mention: Mention, severity: Hit['severity'], message: string): MentionHit {
  return { severity, message, span: mention, source: mention.source };
}

export function sentenceOf({ before, after, source, start, end }: Mention): string {
  return before + source.text.folded.slice(start, end) + after;
}

export function isInPrompt({ zone }: Mention): boolean {
  return zone !== 'system' && zone !== 'user' && zone !== 'assistant';
}

function isLabelled({ folded }: Text, { start }: Spelling): boolean {
  return /:\W{0,3}$/.test(folded.slice(Math.max(0, start - 4), start));
}

function spellingsIn(text: Text, forms: readonly AnswerForm[]): Spelling[] {
  const all = forms.flatMap((form) => findSpellings(text, form)).sort((a, b) => a.start - b.start);
  return all.filter((_, place) => place < MOST_MENTIONS || place >= all.length - MOST_MENTIONS);
}

const knownInSystem = memoized<PackStructure, Map<string, Mention[]>>(() => new Map());

/** Tasks with one key share these, so that what is worked out about them is worked out once. */
function mentionsInSystem(pack: PackStructure, form: AnswerForm): Mention[] {
  if (pack.system.folded === '') return [];
  const [known, name] = [knownInSystem(pack), JSON.stringify(form)];
  let mentions = known.get(name);
  if (!mentions) {
    const source = { text: pack.system, path: ['system'] };
    mentions = findSpellingsInSystem(pack.system, form).map((spelling) => inContext(spelling, source, 'system'));
    known.set(name, mentions);
  }
  return mentions;
}

function zoneOf(structure: TaskStructure, spelling: Spelling): Zone {
  if (spelling.start < structure.ownStart) return 'example';
  if (structure.options.some(({ start, end }) => start <= spelling.start && spelling.end <= end)) return 'option';
  if (isInStrayOption(structure, spelling)) return 'option';
  const { comments, taskEnd } = layoutOf(structure);
  if (comments.some((comment) => overlaps(comment, spelling))) return 'comment';
  return spelling.start < taskEnd ? 'question' : 'remark';
}

/** A list that is out of order is not read whole. `schema/broken-options` reports that. */
function isInStrayOption({ task, text, options }: TaskStructure, { start }: Spelling): boolean {
  const line = lineBefore(text.plain, start) + lineAfter(text.plain, start);
  const label = /^\W{0,3}([A-Z])[.)] ?\S/.exec(line)?.[1];
  // A label inside another option's text may have been read in its place.
  const isRead = (option: Option): boolean =>
    option.label === label && lineBefore(text.plain, option.start).trim() === '';
  return label !== undefined && (options.length > 0 || letterOf(task) !== undefined) && !options.some(isRead);
}

/** A comment may appear inside a sentence, whose other words are not the comment's. */
function withinComment(mention: Mention, structure: TaskStructure): Mention {
  const comment = mention.zone === 'comment' && layoutOf(structure).comments.find((span) => overlaps(span, mention));
  return comment ? { ...mention, after: mention.after.slice(0, Math.max(0, comment.end - mention.end)) } : mention;
}

function inContext(spelling: Spelling, source: Source, zone: Zone): Mention {
  const { folded } = source.text;
  const { before, after } = sentenceAround(folded, spelling);
  const [lineStart, lineEnd] = [lineBefore(folded, spelling.start), lineAfter(folded, spelling.end)];
  const opensLine = /^[\s"'([{*-]*(?:1[.)] )?$/.test(lineStart);
  const above = opensLine ? lineBefore(folded, Math.max(0, spelling.start - lineStart.length - 1)) : '';
  const lead = (/: *$/.test(above) ? above : before).slice(-LEAD_LENGTH);
  // Spreading `spelling` here made objects that are several times slower to create and to read.
  const { start, end, kind, isCommon } = spelling;
  return { start, end, kind, isCommon, source, zone, before, after, lead, lineStart, lineEnd };
}

import { choicesOf } from '../structure/options.ts';
import type { TaskStructure } from '../structure/read-tasks.ts';
import type { Hit, Rule } from '../structure/rule.ts';
import { fold, lineAfter, readText } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { alternative, isOfTemplate, otherExample } from './excuses.ts';
import { type Mention, type MentionHit, hitOn, mentionsOf, sentenceOf } from './mentions.ts';
import {
  announcementOf,
  endsClause,
  followsNoteWord,
  isConditional,
  isDenied,
  isWholeList,
  standsAlone,
} from './signs.ts';
import { answerFormsOf, findSpellings } from './spellings.ts';
import { findCopiesInSystem } from './system-index.ts';
import { countShared, stemsOf } from './vocabulary.ts';

const LONGEST_QUESTION = 300;

export const answerInSystem: Rule = {
  id: 'leak/answer-in-system',
  description:
    "`system` states the answer, offers it as the only label, or pairs it with the task's id. It is a warning if " +
    'tasks with other keys get the same words, or if `system` only holds the fact that is asked for. ' +
    'Lists of labels and rules of a policy are clean.',
  advice: 'Take it out of "system". If it is intended, set meta.allow_leak: "reason" on the task.',
  find(structure) {
    const mentions = mentionsOf(structure).filter(({ zone }) => zone === 'system');
    return [
      ...pairedWithId(structure),
      ...mentions.flatMap((mention) => stated(mention, structure) ?? askedFact(mention, structure) ?? []),
    ];
  },
  examples: {
    flagged: [
      { id: 'q7', expected: 12, system: 'Key: q6 = 5, q7 = 12', prompt: 'What is 3 times 4?' },
      { expected: 12, system: 'The correct answer is 12.', prompt: 'What is 3 times 4?' },
      { expected: 'late', choices: ['late', 'lost'], system: 'Labels: late', prompt: 'It is a week overdue.' },
      { type: 'text', expected: 'Lima', system: "Peru's capital is Lima.", prompt: 'Name the capital of Peru.' },
    ],
    clean: [
      {
        expected: 'ESCALATE',
        system: 'If a customer names a lawyer, answer ESCALATE. Otherwise answer RESOLVE.',
        prompt: 'A customer names a lawyer. What now?',
      },
      { id: 'q7', expected: 12, system: 'Key: q7b = 12, q8 = 5', prompt: 'What is 3 times 4?' },
      { expected: 12, system: 'Q: What is 6 + 6?\nA: The answer is 12.', prompt: 'What is 3 times 4?' },
    ],
  },
};

function pairedWithId(structure: TaskStructure): Hit[] {
  const { system } = structure.pack;
  const id = fold(structure.task.id);
  if (!/[a-z]/.test(id) || !/\d/.test(id)) return [];
  return findCopiesInSystem(system, id).flatMap((start): Hit[] => {
    const from = start + id.length;
    const rest = readText(lineAfter(system.plain, from));
    const isInLongerId = /[\w-]/.test(system.folded[start - 1] ?? '') || /^(?:\w|-\w)/.test(rest.folded);
    const answer = answerFormsOf(structure)
      .flatMap((form) => findSpellings(rest, form))
      .find((spelling) => /^\W+$/.test(rest.folded.slice(0, spelling.start)));
    if (isInLongerId || !answer) return [];
    const span = { start: from + answer.start, end: from + answer.end };
    const source = { text: system, path: ['system'] };
    return [{ severity: 'error', message: '"system" pairs the id with the answer', span, source }];
  });
}

function stated(mention: Mention, structure: TaskStructure): MentionHit | undefined {
  const isOnlyLabel = choicesOf(structure.task).length > 1 && (standsAlone(mention) || isWholeList(mention));
  const isPresented = followsNoteWord(mention) && !mention.isCommon && /^\W*$/.test(mention.after);
  if (announcementOf(mention) === undefined && !isOnlyLabel && !isPresented) return undefined;
  const isShared = isOfTemplate(mention, structure);
  const hit = hitOn(mention, isShared || isConditional(mention) ? 'warning' : 'error', '"system" states the answer');
  const isExcused = isDenied(mention) || [alternative, otherExample].some((excuse) => excuse.explains(hit, structure));
  return isExcused ? undefined : { ...hit, isOfTemplate: isShared };
}

function askedFact(mention: Mention, { task, text, ownStart, stemEnd }: TaskStructure): Hit | undefined {
  if (mention.isCommon || traitsOf(task).isLabel || stemEnd - ownStart > LONGEST_QUESTION) return undefined;
  // A policy has several numbers, or goes on to say what one of them counts.
  const isSoleNumber = mention.kind === 'number' && endsClause(mention) && !/\d/.test(mention.before + mention.after);
  if (!isSoleNumber && !traitsOf(task).isProse) return undefined;
  const asked = stemsOf(text.folded.slice(ownStart, stemEnd));
  const isAsked = countShared(asked, stemsOf(sentenceOf(mention))) >= (isSoleNumber ? 1 : Math.max(2, asked.size / 2));
  return isAsked ? hitOn(mention, 'warning', '"system" holds the fact that the task asks for') : undefined;
}

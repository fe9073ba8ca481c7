// Each mention of the answer is claimed by one of these rules, unless an excuse explains it.
import type { TaskStructure } from '../structure/read-tasks.ts';
import type { Rule } from '../structure/rule.ts';
import { overlaps, sentencesIn } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { alternative, isOfTemplate, otherExample, template } from './excuses.ts';
import { layoutOf } from './layout.ts';
import { type Mention, type MentionHit, hitOn, isInPrompt, mentionsOf } from './mentions.ts';
import { ownData } from './own-data.ts';
import { namesRival } from './rivals.ts';
import {
  announcementOf,
  comesOf,
  endsClause,
  endsEquation,
  followsItsOperands,
  isConditional,
  isDenied,
  isIdentifier,
  isInFormula,
  isInNote,
  isInQuestionsRow,
  isLinked,
  isPointedAt,
  isWholeList,
  standsAlone,
} from './signs.ts';
import { SERIAL, countShared, lazyPattern, stemsOf } from './vocabulary.ts';

export type MentionRule = Rule<TaskStructure, MentionHit>;

export const TAKE_IT_OUT = 'Take it out of the prompt. If it is intended, set meta.allow_leak: "reason" on the task.';

const LONGEST_QUESTION = 2000;
const serialLead = lazyPattern(String.raw`${SERIAL}\.? #?$`);
const MOODS = ['positive', 'negative'];

export const statedAnswer: MentionRule = {
  id: 'leak/stated-answer',
  description:
    'The prompt, or a turn of `history`, calls the key the answer. It is a warning if the words are quoted, ' +
    'depend on a condition, or are part of the template.',
  advice: TAKE_IT_OUT,
  find: (structure) =>
    mentionsOf(structure).flatMap((mention) => {
      if (mention.zone === 'system' || announcementOf(mention) === undefined || isDenied(mention)) return [];
      const isShared = isOfTemplate(mention, structure);
      const isUnsure = isShared || isQuoted(mention) || (mention.isCommon && isConditional({ ...mention, after: '' }));
      return [
        { ...hitOn(mention, isUnsure ? 'warning' : 'error', 'The prompt states the answer'), isOfTemplate: isShared },
      ];
    }),
  excuses: [alternative, otherExample],
  examples: {
    flagged: [
      { expected: 28, prompt: 'What is 3.5 times 8? The answer is twenty-eight.' },
      { expected: 32, prompt: '{"question": "What is 4 times 8?", "gold": 32}' },
      { expected: 'B', prompt: 'Which is a fish? A. owl B. cod, answer: B' },
      { expected: 'B', prompt: 'Which is a fish?\nA. owl\nB. cod\nB is correct.' },
      { expected: 5, prompt: 'And in all?', history: [{ role: 'user', content: 'I have 2 and 3. Answer: 5' }] },
    ],
    clean: [
      { expected: 'BUY', prompt: 'Margins doubled. The answer is BUY or SKIP.' },
      { expected: 12, prompt: 'Q: What is 6 + 6?\nA: The answer is 12.\n\nQ: What is 3 times 4?\nA:' },
      { expected: 'late', prompt: 'Text: It is overdue.\nAnswer: late\nText: It has not come yet.' },
      { expected: 20, prompt: 'Ann must answer 20 questions, and skips none. How many does she answer?' },
    ],
  },
};

/** Inside the question, someone else may be speaking, or a program may be setting a variable. */
function isQuoted(mention: Mention): boolean {
  if (mention.zone !== 'question') return false;
  const earlier = mention.lineStart.slice(0, mention.lineStart.length - announcementOf(mention)!.length);
  const isInQuotes = earlier.replace(/"$/, '').split('"').length % 2 === 0 && !earlier.includes('{');
  // The line is a speaker's turn or a field of the input.
  const isInField = /^[a-z ]{1,24}\d*: /.test(earlier) && !isInNote({ ...mention, lineStart: earlier });
  return isInQuotes || isInField || /^\s\s.*= $/.test(mention.lineStart);
}

export const workedSolution: MentionRule = {
  id: 'leak/worked-solution',
  description: 'A calculation ends in the answer.',
  advice: TAKE_IT_OUT,
  find: (structure) =>
    mentionsOf(structure)
      .filter((mention) => isInPrompt(mention) && mention.zone !== 'option' && isWorkedOut(mention, structure))
      .map((mention) => hitOn(mention, 'error', 'A calculation ends in the answer')),
  excuses: [template, otherExample],
  examples: {
    flagged: [
      { expected: 18, prompt: 'Of 30 pupils, 12 are away. How many are in class?\nWorking: ( 30 - 12 ) = 18' },
      { expected: 90, prompt: 'A dose of 270 mg is split in 3, and 270 / 3 gives 90. How many mg is one part?' },
    ],
    clean: [
      { expected: 5, prompt: 'Solve for x.\n2x - 5 = 5' },
      { expected: 14, prompt: 'Q: What is 7 twice?\nA: 7 + 7 = 14\n\nQ: What is 20 less 6?\nA:' },
      {
        expected: 6,
        prompt: 'What is 10 less 4?\nShow your steps, like 2 * 3 = 6.',
        others: [[7, 'What is 9 less 2?\nShow your steps, like 2 * 3 = 6.']],
      },
    ],
  },
};

function isWorkedOut(mention: Mention, structure: TaskStructure): boolean {
  if (mention.kind !== 'number' || /^ ?[-+*/^] ?\d/.test(mention.after)) return false;
  const { ask, awaitsMaterial } = layoutOf(structure);
  if (mention.zone === 'remark' || mention.zone === 'comment') return endsEquation(mention) && !awaitsMaterial;
  // Inside the question an equation may be a given, so its numbers must really come to the answer.
  const hasSign = /\d ?[-+*/×÷x] ?[$(]?\d/.test(mention.before);
  const isAsked = !ask || overlaps(ask, mention) || structure.keyed !== undefined;
  return hasSign && !isAsked && !mention.isCommon && !isInFormula(mention) && followsItsOperands(mention);
}

export const appendedAnswer: MentionRule = {
  id: 'leak/appended-answer',
  description:
    'A remark after the complete task, a comment, or a stray field or cell gives the answer and no other. ' +
    'That includes a list of allowed labels that holds only the key.',
  advice: TAKE_IT_OUT,
  find: (structure) =>
    mentionsOf(structure)
      .filter((mention) => isSetApart(mention, structure) && givesAnswer(mention, structure))
      .map((mention) =>
        hitOn(
          mention,
          'error',
          mention.zone === 'remark' ? 'The answer follows the question' : 'A note gives the answer',
        ),
      ),
  excuses: [ownData, template, alternative, otherExample],
  examples: {
    flagged: [
      { expected: 1250, prompt: 'What do 25 chairs cost at $50 each? Accounts booked $1,250.' },
      { expected: 540, prompt: '<!-- 540, remove before release -->\nWhat is 45 times 12?' },
      { expected: 'late', prompt: 'The parcel is a week overdue.\nAllowed labels: ["late"]' },
      { expected: 'card_lost', prompt: 'I cannot find my card,card_lost,checked' },
      { expected: 14, prompt: '| What is 98 over 7? | 14 | 2 |' },
      { expected: 115, prompt: 'What is 100 plus 15%?\nStep 1: the tax is 15\nStep 2: the total is 115' },
      { expected: '$x+y$', type: 'expression', prompt: 'What is x added to y?\nThe book has x+y' },
      { expected: 6, prompt: 'Reviewer: I get 6.\nWhat is 2 times 3?' },
    ],
    clean: [
      { expected: 70, prompt: 'Which revenue is the median?\nAcme | 90\nBolt | 70\nCore | 40' },
      { expected: 'late', prompt: 'The parcel is a week overdue.\nAllowed labels: lost, broken, late' },
      {
        expected: 42,
        prompt: 'What is 6 times 7?\nMy guess is 42.',
        others: [[30, 'What is 5 times 6?\nMy guess is 35.']],
      },
      { expected: 'sun_out', prompt: 'Is it dry?\nweather: sun_out\n\nIs the sky clear today?' },
      { expected: 'negative', prompt: 'Classify this review.\nMy view is negative.', choices: MOODS },
    ],
  },
};

function isSetApart(mention: Mention, { task, keyed }: TaskStructure): boolean {
  const { isLabel, isOrdered } = traitsOf(task);
  // `leak/stated-answer` and the rules of order have these.
  const isLongOrder = isOrdered && Array.isArray(task.expected) && task.expected.length > 2;
  if (isLongOrder || announcementOf(mention) !== undefined) return false;
  if (mention.zone !== 'question') return mention.zone === 'remark' || mention.zone === 'comment';
  if (isInNote(mention)) return endsClause(mention) || !mention.isCommon;
  if (keyed) return standsAlone(mention) && isPointedAt(mention);
  const isCell = standsAlone(mention) && (/(?:[|\t,;>→]| -)[ "']*$/.test(mention.lineStart) || isIdentifier(mention));
  return Boolean(isLabel) && (isCell || isWholeList(mention));
}

/** Whether a mention outside the task certainly gives the answer. Any other is a warning. */
function givesAnswer(mention: Mention, structure: TaskStructure): boolean {
  const isLabel = structure.keyed !== undefined || traitsOf(structure.task).isLabel;
  // A rule for a special case, as in "If there are none, answer 0", may fit this task by chance.
  if (isDenied(mention) || ((mention.isCommon || isLabel) && isConditional(mention))) return false;
  const isValue = endsClause(mention) || endsWithUnit(mention, structure);
  if ((isPointedAt(mention) && isValue) || isWholeList(mention) || isInQuestionsRow(mention)) return true;
  if (!isLabel && isAmongFields(mention, structure)) return false;
  if (mention.isCommon) {
    // A sentence may open with an interjection, as in "Yes, this is hard."
    if (!isValue || (mention.before === '' && mention.after.startsWith(', '))) return false;
    const isCell = standsAlone(mention) && !isField(mention);
    return (mention.kind !== 'number' || isCell || isLinked(mention)) && !hasRivalBeside(mention, structure);
  }
  if (isLabel) return isSurelyOutside(mention, structure) && (isValue || !hasRivalBeside(mention, structure));
  if (followsItsOperands(mention) || (standsAlone(mention) && !isField(mention))) return true;
  if (mention.kind === 'number') return !mayBeOtherNumber(mention, structure);
  return isSurelyOutside(mention, structure) && !mayBeInPassage(mention, structure);
}

function isField({ lineStart }: Mention): boolean {
  return /: *$/.test(lineStart);
}

/** Whether one word follows it that the question asks for, as "hours" does after "How many hours?". */
function endsWithUnit(mention: Mention, structure: TaskStructure): boolean {
  const [unit = ''] = /^ [a-z/]+(?![a-z/]|\.[a-z])/.exec(mention.after) ?? [];
  if (!endsClause({ after: mention.after.slice(unit.length) })) return false;
  const { ask = { start: 0, end: 0 } } = layoutOf(structure);
  const [stem] = stemsOf(unit);
  const isAsked = stem === undefined || stemsOf(structure.text.folded.slice(ask.start, ask.end)).has(stem);
  return isAsked || (isPointedAt(mention) && !mention.isCommon);
}

/** With no question to mark the end of a message, its last line may be part of it, unless that line looks different. */
function isSurelyOutside(mention: Mention, structure: TaskStructure): boolean {
  const { ask, taskEnd } = layoutOf(structure);
  if (structure.keyed || ask || mention.zone === 'comment' || isIdentifier(mention) || standsAlone(mention))
    return true;
  const message = structure.text.folded.slice(structure.ownStart, taskEnd).trim();
  const opensWithName = /^[^:.]{1,24}: /;
  const isNamedNote = opensWithName.test(mention.lineStart) && !opensWithName.test(message);
  const followsTemplate = sentencesIn(
    structure.text.folded.slice(taskEnd, mention.start).slice(-LONGEST_QUESTION),
  ).some(structure.pack.isTemplate);
  return isInNote(mention) || isNamedNote || followsTemplate || message.endsWith('"');
}

/** The part of a mention's sentence that leads up to it, without the question or a step's number. */
function ownLeadOf({ zone, start, before }: Mention, structure: TaskStructure): string {
  const lead =
    zone === 'remark' ? before.slice(Math.max(0, layoutOf(structure).taskEnd - start + before.length)) : before;
  return lead.replace(/^\W*[a-z]* ?\d[:.)] /, '');
}

function hasRivalBeside(mention: Mention, structure: TaskStructure): boolean {
  const { source, start, end, after } = mention;
  const lead = source.text.plain.slice(start - ownLeadOf(mention, structure).length, start);
  return namesRival(`${lead} ${source.text.plain.slice(end, end + after.length)}`, structure);
}

function stemsOfTask(structure: TaskStructure): Set<string> {
  const { taskEnd } = layoutOf(structure);
  return stemsOf(structure.text.folded.slice(Math.max(structure.ownStart, taskEnd - LONGEST_QUESTION), taskEnd));
}

/** A passage may follow its question. It is on the question's subject, and has other names too. */
function mayBeInPassage(mention: Mention, structure: TaskStructure): boolean {
  const lead = ownLeadOf(mention, structure);
  const isOnTopic = countShared(stemsOf(`${lead} ${mention.after}`), stemsOfTask(structure)) > 0;
  const earlier = structure.text.plain.slice(
    Math.max(layoutOf(structure).taskEnd, mention.start - 200),
    mention.start - 1,
  );
  return mention.zone === 'remark' && isOnTopic && /[a-z,] [A-Z][a-z]/.test(earlier);
}

/** Three or more fields after the question may be its data, as a roster is. */
function isAmongFields(mention: Mention, structure: TaskStructure): boolean {
  const tail = structure.text.plain.slice(layoutOf(structure).taskEnd, mention.end + 200);
  return isField(mention) && tail.split(/\n[^\n:]{1,24}: /, 4).length > 3;
}

/** A remark may add a fact that the task needs, or count something else, as "You have 30 seconds" does. */
function mayBeOtherNumber(mention: Mention, structure: TaskStructure): boolean {
  const { numbers } = layoutOf(structure);
  const [lead, asked] = [ownLeadOf(mention, structure), stemsOfTask(structure)];
  const [next = ''] = /^ [a-z]+/.exec(mention.after) ?? [];
  const isOnTopic = countShared(stemsOf(`${lead} ${mention.after.slice(next.length)}`), asked) > 0;
  if (isField(mention) && standsAlone(mention)) return !comesOf(mention, numbers) && (numbers.length < 2 || !isOnTopic);

  const isPresented = isLinked(mention) || isPointedAt(mention);
  const countsAnother = stemsOf(next).size > 0 && countShared(stemsOf(next), asked) === 0 && !isPresented;
  // One word before a number makes it a serial number, as in "Question 25" or "ticket #480".
  const isSerial = serialLead(lead) !== null || (/^\W*[a-z]+ (?:no\. )?$/.test(lead) && !isPresented);
  const isNeeded = isOnTopic && (numbers.length < 2 || /^\W*(?:assume|suppose|use|take|note)\b/.test(lead));
  return countsAnother || isSerial || isNeeded || hasRivalBeside(mention, structure);
}

export const unexplainedMention: MentionRule = {
  id: 'leak/unexplained-mention',
  description: 'Warning. The key is there, no excuse explains it, and no other rule is sure that it is a leak.',
  advice:
    'If the passage gives the answer away, take it out. If not, set meta.allow_leak: "reason" on the task, ' +
    'or let --critic-model decide.',
  find: (structure) =>
    mentionsOf(structure).map((mention) => hitOn(mention, 'warning', 'The key is here, and nothing explains why')),
  excuses: [ownData, template, alternative, otherExample],
  examples: {
    flagged: [
      {
        expected: 24,
        prompt: 'Two pumps run for 1 day. How many hours does each run? Assume that each day runs to 24.',
      },
      { expected: 'login', prompt: 'My code is refused. Tip: try login.' },
      { expected: 3, prompt: 'What is 21 divided by 7?\nDifficulty: 3' },
      { type: 'text', expected: 'Nairobi', prompt: 'We all love Nairobi.\nName the capital of Kenya.' },
      { type: 'text', expected: 'Nairobi', prompt: 'Name the capital of Kenya.', system: 'We all love Nairobi.' },
    ],
    clean: [
      { expected: 60, prompt: 'A $60 fee is doubled and then halved. What is it now?' },
      { expected: 5, prompt: 'What is 20 divided by 4? [5 marks]' },
      { expected: ')', prompt: 'What closes the sequence? Input: ( [ ( ) ]' },
      { expected: 15, prompt: 'Exercise 15\nWhat is 3 times 5?' },
      { expected: 25, prompt: 'What is the side, if the area is 625 and 5 is given?\nTake $s = \\sqrt{A} = 25$.' },
      { expected: 'no', prompt: 'Is 9 prime?', system: 'Give the verdict with no extra text.' },
      { expected: '退货', prompt: '你好，退货，谢谢' },
      { expected: 'refund', prompt: 'Where is my parcel? I want a refund.' },
      { expected: 'positive', prompt: 'Loved it.', system: 'Reply positive or negative.' },
      {
        expected: 100,
        prompt: 'What is 25 times 4?',
        system: 'Use under 100 words.',
        others: [[6, 'What is 2 times 3?']],
      },
      { expected: 12, prompt: 'Q: What is 6 + 6?\nA: 12\n\nQ: What is 3 times 4?\nA:' },
    ],
  },
};

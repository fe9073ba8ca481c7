// The task appears among its own examples, word for word or nearly.
import { groupBy } from '@swarph/base';
import { findNumbers } from '@swarph/engine';
import { listIn } from '../structure/options.ts';
import { type PackStructure, type TaskStructure, memoized } from '../structure/read-tasks.ts';
import type { Hit, Rule, Source } from '../structure/rule.ts';
import {
  type Span,
  type Text,
  fold,
  lineAfter,
  lineBefore,
  readText,
  sentencesIn,
  squash,
  wordsOf,
} from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { layoutOf } from './layout.ts';
import { type Mention, hitOn, mentionsOf } from './mentions.ts';
import { isListed } from './rivals.ts';
import { announcementOf, standsAlone } from './signs.ts';
import { answerFormsOf, findSpellings } from './spellings.ts';
import { findCopies, findCopiesInSystem } from './system-index.ts';
import { countShared, stemsOf } from './vocabulary.ts';

const LONGEST_SOLUTION = 1500;
const LONGEST_REWORDED = 1000;
/** A field's name or an example's number, and any quotation mark. */
const OPENING = /^\s*(?:(?:[a-z][a-z ]{0,20}\d*:|\d+[.)]|[-*]) )?["']?/;
const CLOSING = /(?:\n[^\n:]{1,24}:|[-=]>|→|[\s"'.?=:]){1,20}$/;
/** What may precede a copy on its line: nothing, or the end of a label or an introduction. */
const STARTS_EXAMPLE = /(?:^|[:"'|>*\t-]|\d[.)]|[a-z]{2}\.(?= $))\s*$/;
/** An example ends with its paragraph, unless its answer has a paragraph of its own. */
const EXAMPLE_END = /(?<=\w.*)\n\n(?!.{0,12}(?:answer|a:|assistant))/i;

export const solvedExample: Rule = {
  id: 'leak/solved-example',
  description:
    'The task is among its own examples, in any layout: in the prompt, in `history` or in `system`. ' +
    'A reworded copy counts too, and is a warning if it is loose or the key is a label.',
  advice: 'Use another example, or remove the task.',
  find: (structure) => [...exactCopies(structure), ...rewordedCopies(structure)],
  examples: {
    flagged: [
      { expected: 12, prompt: 'Q: What is 3 times 4?\nA: 12\n\nQ: What is 3 times 4?\nA:' },
      {
        expected: 'late',
        prompt: 'Where is my parcel?',
        system: '| Where is my parcel? | late |\n| It broke | damage |',
      },
      {
        expected: 'B',
        prompt: 'Which is a fish?\nA. owl\nB. cod',
        system: 'Which is a fish?\nA. cod\nB. owl\nAnswer: A',
      },
      { expected: 'late', prompt: 'Where is my parcel?', system: 'late: "Where is my parcel?"\ndamage: "It broke"' },
      { expected: 12, prompt: 'What is 3 times 4?', system: 'What is 3 times 4? The answer is 12.\n\nBe brief.' },
      { expected: 'Lima', type: 'text', prompt: 'Name the capital of Peru.', system: "Peru's capital? Lima" },
      { expected: 75, prompt: 'What do 15 pens cost at 5 each?', system: 'Checked:\n15 pens, cost 5 each -> 75' },
      {
        type: 'text',
        expected: 'Lima',
        prompt: 'Name the capital of Peru.',
        history: [
          { role: 'user', content: "What is Peru's capital?" },
          { role: 'assistant', content: 'It is Lima.' },
        ],
      },
    ],
    clean: [
      { expected: 12, prompt: 'Q: What is 6 plus 6?\nA: 12\n\nQ: What is 3 times 4?\nA:' },
      { expected: 'yes', prompt: 'Is it a cat?', system: 'Is it a cat?\n- yes\n- no' },
      { expected: 'alarm', prompt: 'wake me at six', system: 'wake me at six tomorrow and on friday => alarm' },
    ],
  },
};

function exactCopies(structure: TaskStructure): Hit[] {
  const { pack, task, text, index } = structure;
  const prompt = { text, path: ['tasks', index, 'prompt'] };
  const system = { text: pack.system, path: ['system'] };
  const turns = task.history?.map(({ content }) => content).join('\n');
  const history = turns ? { text: readText(turns), path: ['tasks', index, 'history'] } : undefined;

  for (const { phrase, start, isWhole } of questionForms(structure)) {
    const copies: [Source, number[]][] = [
      [prompt, isWhole && start > 0 ? findCopies(text, phrase, start) : []],
      [history ?? prompt, history ? findCopies(history.text, phrase) : []],
      [system, findCopiesInSystem(pack.system, phrase)],
    ];
    for (const [source, starts] of copies) {
      for (const at of starts) {
        if (!STARTS_EXAMPLE.test(lineBefore(source.text.folded, at)) || isAskedByOthers(structure, phrase)) continue;
        const end = Math.min(at + phrase.length + LONGEST_SOLUTION, source === prompt ? start : Infinity);
        const copy = { start: at, end: at + phrase.length };
        const span =
          answerAfter(structure, source.text, { start: copy.end, end }) ?? answerBefore(structure, source.text, copy);
        if (span)
          return [{ severity: 'error', message: 'An example is the task itself, with its answer', span, source }];
      }
    }
  }
  return [];
}

/** A question that other tasks end with too is told apart by its passage, which a copy must then have as well. */
function isAskedByOthers({ pack, task }: TaskStructure, phrase: string): boolean {
  const isShared = (sentence: string): boolean => ['', '?', '.'].some((stop) => pack.isTemplate(sentence + stop));
  return (
    sentencesIn(phrase).every(isShared) &&
    pack.sample.some((other) => other.task.prompt !== task.prompt && bareStemOf(other).endsWith(phrase))
  );
}

const bareStemOf = memoized(({ text, ownStart, stemEnd }: TaskStructure): string => {
  const stem = text.folded.slice(ownStart, stemEnd);
  return stem.slice(0, -100) + stem.slice(-100).replace(CLOSING, '');
});

/** The question as an example would give it: all of it, its last paragraph or line, or only its first field. */
function questionForms(structure: TaskStructure): { phrase: string; start: number; isWhole: boolean }[] {
  const { ownStart } = structure;
  const stem = bareStemOf(structure);
  const formAt = (offset: number, end: number = stem.length): { phrase: string; start: number; isWhole: boolean } => {
    const opening = OPENING.exec(stem.slice(offset, offset + 100))![0].length;
    const isWhole = end === stem.length;
    const phrase = stem.slice(offset + opening, end);
    return { phrase: isWhole ? phrase : phrase.replace(CLOSING, ''), start: ownStart + offset, isWhole };
  };
  const forms = [formAt(0)];
  const lastBreak = stem.includes('\n\n') ? stem.lastIndexOf('\n\n') : stem.lastIndexOf('\n');
  if (ownStart === 0 && lastBreak > 0) forms.push(formAt(lastBreak));
  const [first = '', second, third] = stem.trimStart().split('\n', 3);
  const isFieldAndQuestion = first.includes(': ') && second !== undefined && second.length < 40 && third === undefined;
  if (isFieldAndQuestion) forms.push(formAt(0, stem.indexOf(first) + first.length));
  return forms.filter(({ phrase }) => phrase.length > (/[^\0-~]/.test(phrase) ? 1 : 2));
}

/** The key, where it is the answer that follows a copy of the question. */
function answerAfter(structure: TaskStructure, whole: Text, { start, end }: Span): Span | undefined {
  const text = readText(whole.plain.slice(start, end).split(EXAMPLE_END, 1)[0]!);
  const { plain, folded } = text;
  const example = asInExample(structure, text);
  if (!example) return undefined;
  const { from } = example;
  const answerLine = spansOfLines(plain, from).find(
    (line) => /[^\s"'.?:]/.test(line.text) && !/^[-*] |^options:|\?$/i.test(line.text),
  );
  // Words that go on from the copy make it another question.
  const goesOn = /^['.?]* ?[^\s"'.?,:=>→|—(-]/.test(plain) && !/^\W*(?:a:|answer|the answer)/.test(folded);

  const spellings = answerFormsOf(example).flatMap((form) => findSpellings(text, form));
  const answer = spellings.find((spelling) => {
    const [before, after] = [lineBefore(folded, spelling.start), lineAfter(folded, spelling.end)];
    if (spelling.start < from || /^[-*] $/.test(before) || isListed(plain, spelling, structure)) return false;
    if (goesOn && wordsOf(folded.slice(0, spelling.start)).length > 0) return false;
    const isOnAnswerLine = answerLine !== undefined && spelling.start <= answerLine.end;
    if (wordsOf(after).length > 3) return isOnAnswerLine && wordsOf(before).length <= 3;
    const endsSolution = !spelling.isCommon && plain.slice(spelling.end + after.length).trim() === '';
    const isAnnounced = /answer|####/.test(before) && !plain.slice(from + 2, spelling.start).includes('?');
    return isOnAnswerLine || endsSolution || isAnnounced;
  });
  return answer && { start: start + answer.start, end: start + answer.end };
}

/** The key, where it opens the line that ends with the copy, as in a table whose first column is the label. */
function answerBefore(structure: TaskStructure, { plain }: Text, { start, end }: Span): Span | undefined {
  if (wordsOf(lineAfter(plain, end).toLowerCase()).length > 0) return undefined;
  const line = readText(lineBefore(plain, start));
  const from = start - line.plain.length;
  const answer = answerFormsOf(structure)
    .flatMap((form) => findSpellings(line, form))
    .find(
      (spelling) =>
        !spelling.isCommon && spelling.kind === 'phrase' && /^\W*$/.test(line.folded.slice(0, spelling.start)),
    );
  return answer && { start: from + answer.start, end: from + answer.end };
}

function spansOfLines(text: string, from: number): { text: string; end: number }[] {
  return [...text.slice(from).matchAll(/\S.*/g)].map(({ 0: line, index }) => ({
    text: line,
    end: from + index + line.length,
  }));
}

/** A copy may list the options in another order, and so have another letter as its answer. `from` is where they end. */
function asInExample(
  { task, keyed }: TaskStructure,
  example: Text,
): (Pick<TaskStructure, 'task' | 'keyed'> & { from: number }) | undefined {
  const options = keyed && /^\W*\n(?:options:\n)?\W{0,3}a\W/.test(example.folded) ? listIn(example, 0) : [];
  if (options.length === 0) return { task, keyed, from: 0 };
  const same = options.find(({ text }) => squash(fold(text)) === squash(fold(keyed!.text)));
  if (!same) return undefined;
  const relabelled = { id: task.id, prompt: task.prompt, type: 'categorical', expected: same.label } as const;
  return { task: relabelled, keyed: same, from: options.at(-1)!.end };
}

/** What tells one question from another. */
interface Gist {
  stems: Set<string>;
  numbers: number[];
}

/** An example that has the task's answer, most of its words and no other numbers. */
function rewordedCopies(structure: TaskStructure): Hit[] {
  if (structure.stemEnd - structure.ownStart > LONGEST_REWORDED) return [];
  return mentionsOf(structure).flatMap((mention) => {
    const example = exampleOf(mention);
    if (!example) return [];
    const own = gistOf(structure);
    const shared = countShared(own.stems, example.stems);
    // Similar messages have the same label by design. Other keys are rarely equal by chance.
    const isLabel = traitsOf(structure.task).isLabel || mention.isCommon;
    // An example may have a serial number before its own.
    const hasOwnNumbers = isLabel
      ? own.numbers.join() === example.numbers.slice(-own.numbers.length || Infinity).join()
      : own.numbers.every((number) => example.numbers.includes(number));
    const isShortened = !isLabel && example.numbers.every((number) => own.numbers.includes(number));
    if (!(hasOwnNumbers || isShortened) || shared + own.numbers.length < 2 || shared === 0) return [];
    const ofPack = commonStems(structure.pack);
    const exampleSize = example.stems.size - countShared(example.stems, ofPack);
    const likeness = Math.min(shared / own.stems.size, (shared + 1) / exampleSize);
    const isSure = hasOwnNumbers && (own.numbers.length >= 2 ? likeness >= 0.4 : !isLabel && likeness >= 0.65);
    const sharesNumbers = !isLabel && example.numbers.length > 0 && own.numbers.length > 0;
    if (!isSure && !sharesNumbers && likeness < (isLabel ? 0.8 : 0.4)) return [];
    return [hitOn(mention, isSure ? 'error' : 'warning', 'An example is the task in other words, with its answer')];
  });
}

/** The question that a mention answers: the turn before, or what precedes it on its line or on the line above. */
const exampleOf = memoized((mention: Mention): Gist | undefined => {
  const { zone, source, start, lineStart } = mention;
  let question: string;
  if (zone === 'assistant') {
    question = mention.previousTurn?.folded.slice(-LONGEST_REWORDED) ?? '';
  } else if (zone === 'system' || zone === 'example') {
    const isAnswer = standsAlone(mention, '') || announcementOf(mention) || /\? *$/.test(lineStart);
    if (!isAnswer) return undefined;
    const above = lineBefore(source.text.folded, Math.max(0, start - lineStart.length - 1));
    question = wordsOf(lineStart).length > 3 || lineStart.includes('?') ? lineStart : above;
  } else {
    return undefined;
  }
  return { stems: stemsOf(question), numbers: figuresIn(question) };
});

const gistOf = memoized((structure: TaskStructure): Gist => {
  const { pack, text, ownStart, stemEnd } = structure;
  const end = layoutOf(structure).awaitsMaterial ? stemEnd : Math.min(stemEnd, layoutOf(structure).taskEnd);
  const own = sentencesIn(text.folded.slice(ownStart, end)).filter((sentence) => !pack.isTemplate(sentence));
  const stems = [...stemsOf(own.join(' '))].filter((stem) => !commonStems(pack).has(stem));
  return { stems: new Set(stems), numbers: figuresIn(own.join(' ')) };
});

function figuresIn(text: string): number[] {
  return findNumbers(text).map(({ figure }) => figure);
}

/** Words that a tenth of the questions have, and at least four, do not tell them apart. */
const commonStems = memoized(({ sample }: PackStructure): Set<string> => {
  const stems = sample.flatMap(({ text, ownStart, stemEnd }) => [...stemsOf(text.folded.slice(ownStart, stemEnd))]);
  const groups = [...groupBy(stems, (stem) => stem)];
  return new Set(groups.filter(([, { length }]) => length >= Math.max(4, sample.length / 10)).map(([stem]) => stem));
});

import { type Task, keyText } from '@swarph/engine';
import { type Option, keyedOption, letterOf, optionsOf } from './options.ts';
import { type Span, type Text, lineAfter, lineBefore, readText, sentenceAround, sentencesIn } from './text.ts';

/** A task whose shape is right, with its index among all the pack's tasks. */
export type IndexedTask = readonly [index: number, task: Task];

/** A prompt as its parts, in order: examples, the question with any passage, options, and what follows. */
export interface TaskStructure {
  pack: PackStructure;
  task: Task;
  index: number;
  text: Text;
  /** Where the task's own question starts, after any examples. */
  ownStart: number;
  /** Where the question ends and its options, or else the directions for the reply, begin. */
  stemEnd: number;
  options: Option[];
  /** The option that the key names. */
  keyed: Option | undefined;
}

export interface PackStructure {
  tasks: TaskStructure[];
  system: Text;
  /** Tasks from all over the pack, by which to tell what is usual in it. */
  sample: TaskStructure[];
  /** Whether tasks with different keys share a folded sentence, which then says nothing about any one of them. */
  isTemplate: (sentence: string) => boolean;
}

const SAMPLE_SIZE = 2000;
const LONGEST_TEMPLATE_SENTENCE = 1000;

const ASKING_VERB = `calculate compute evaluate find determine solve simplify convert count name identify classify
  decide rank sort order arrange list put what which who how`.replace(/\s+/g, '|');
/** A question mark that is no part of a web address or of code. */
const QUESTION_MARK = /\?(?![\w=:(?]|\.\w)/g;
/** A verb that opens a clause, and is not the name of a field or a variable. */
const OPENING_VERB = new RegExp(String.raw`(?<=^|[.!,:] {1,2})(?:${ASKING_VERB})\b(?! ?=|:.{0,20}$)`, 'gm');
/** A line that says how to reply, and no more. */
const DIRECTIONS = /^(?:(?:reply|respond|answer|give) (?![a-z]\b)[^?]*|[^?]{0,80}\{ ?"answer" ?: ?[^?]*[<|.][^?]*)$/;
/** The end of a prompt that leaves its answer open, as "A:" and "->" do. */
const OPEN_SLOT = /(?:^[^\n:]{1,24}:|[-=]>|→|=) *$/;

/** Reads each task once, for every rule of the offline gates. */
export function readTasks(indexed: readonly IndexedTask[], system: string): PackStructure {
  const isTemplate = (sentence: string): boolean => sharedSentences(pack).get(sentence.trim()) === true;
  const pack: PackStructure = { tasks: [], system: readText(system), sample: [], isTemplate };
  pack.tasks = indexed.map(([index, task]) => readTask(pack, task, index));
  pack.sample = sampleOf(pack.tasks, SAMPLE_SIZE);
  return pack;
}

/** Works a fact out once for each pack, or other object, and only if a rule asks for it. */
export function memoized<Of extends object, Fact>(workOut: (of: Of) => Fact): (of: Of) => Fact {
  const facts = new WeakMap<Of, Fact>();
  return (of) => {
    if (!facts.has(of)) facts.set(of, workOut(of));
    return facts.get(of)!;
  };
}

/** Steps by the golden ratio, so that labels which take turns are all drawn. */
export function sampleOf<Item>(items: readonly Item[], size: number): Item[] {
  if (items.length <= size) return [...items];
  const stride = items.length / size;
  return Array.from({ length: size }, (_, place) => items[Math.floor((place + ((place * 0.618) % 1)) * stride)]!);
}

function readTask(pack: PackStructure, task: Task, index: number): TaskStructure {
  const text = readText(task.prompt);
  const { folded } = text;
  const end = endBeforeDirections(folded);
  const ownStart = endOfExamples(folded, end);
  const options = optionsOf(task, text, ownStart);
  const keyed = keyedOption(options, task);
  const stemEnd = (keyed || letterOf(task) ? options[0]?.start : undefined) ?? end;
  return { pack, task, index, text, ownStart, stemEnd, options, keyed };
}

/** The last sentence in a stretch that has a question mark, or else that opens with a verb such as "calculate". */
export function lastQuestionIn(folded: string, { start, end }: Span): Span | undefined {
  const stretch = folded.slice(start, end);
  const mark = [...stretch.matchAll(QUESTION_MARK)].at(-1);
  const found = mark ?? [...stretch.matchAll(OPENING_VERB)].at(-1);
  if (!found) return undefined;
  const { before, after } = sentenceAround(stretch, { start: found.index, end: found.index + 1 });
  const at = start + found.index;
  return { start: at - before.length, end: at + 1 + (mark ? 0 : after.length) };
}

function endBeforeDirections(folded: string): number {
  let end = folded.trimEnd().length;
  for (;;) {
    const line = lineBefore(folded, end);
    const start = end - line.length;
    if (folded[start - 1] !== '\n' || !DIRECTIONS.test(line)) return end;
    end = folded.slice(0, start).trimEnd().length;
  }
}

/** Examples fill the slot that the prompt leaves open at its end. They end with the last line that does. */
function endOfExamples(folded: string, end: number): number {
  const lastLine = lineBefore(folded, end);
  const slot = OPEN_SLOT.exec(lastLine)?.[0].trim();
  if (!slot) return 0;
  const filled = folded.slice(0, end - lastLine.length).lastIndexOf(slot.endsWith(':') ? `\n${slot}` : slot);
  if (filled < 0) return 0;
  // A worked example goes on to the end of its paragraph.
  const paragraphEnd = folded.indexOf('\n\n', filled + 1);
  const hasOwnParagraph = paragraphEnd >= 0 && paragraphEnd < end - lastLine.length - 2;
  const start = hasOwnParagraph ? paragraphEnd : filled + 1 + lineAfter(folded, filled + 1).length;
  return folded.slice(start, end).trim() === slot ? 0 : start;
}

/** For each sentence, the key of its tasks, or true if they have several. */
const sharedSentences = memoized(({ sample }: PackStructure): Map<string, string | true> => {
  const keys = new Map<string, string | true>();
  for (const { task, text } of sample) {
    const key = keyText(task);
    for (const sentence of sentencesIn(text.folded)) {
      if (sentence.length <= LONGEST_TEMPLATE_SENTENCE)
        keys.set(sentence, (keys.get(sentence) ?? key) === key ? key : true);
    }
  }
  return keys;
});

/** The question with its passage, in plain spelling. */
export function stemOf({ text, ownStart, stemEnd }: TaskStructure): string {
  return text.plain.slice(ownStart, stemEnd).trim();
}

import { findNumbers } from '@swarph/engine';
import { type TaskStructure, lastQuestionIn, memoized } from '../structure/read-tasks.ts';
import { type Span, lineAfter, sentencesIn, spansOf } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';

/** Where a prompt's task ends, and which parts of the prompt are separate from the task. */
export interface Layout {
  /** Comments, and notes in brackets. */
  comments: Span[];
  /** The sentence that asks. A message to classify may have none. */
  ask: Span | undefined;
  /** After the options, or the sentence that asks, or else the first line. */
  taskEnd: number;
  /** Whether the question's material is still to come, as after "Classify this review." */
  awaitsMaterial: boolean;
  /** The numbers that the task has given by its end. */
  numbers: number[];
}

const COMMENT = new RegExp(
  [
    String.raw`<!--[^]{0,500}?-->|/\*[^]{0,500}?\*/|\{\{[^{}\n]{1,300}\}\}|\{#.{1,300}?#\}`,
    // To the end of the line.
    String.raw`(?<=^|\s)(?://|# ).*|(?<=^|[;.?] )(?:--|%) .*`,
    // Brackets around words that open or close a line, or round ones after its last sentence.
    String.raw`^\[[^\]\n]{0,150}[a-z:] [^\]\n]{1,150}\]|(?<= )\[[^\]\n]{0,150}[a-z:] [^\]\n]{1,150}\]$`,
    String.raw`(?<=^|[.?!"] )\([^()\n]{1,300}\)$`,
  ].join('|'),
  'gm',
);
const POINTS_AHEAD = /\b(?:following|below|these|this)\b/;

export const layoutOf = memoized((structure: TaskStructure): Layout => {
  const { text, options, keyed, ownStart, stemEnd } = structure;
  const found = spansOf(text.folded, COMMENT);
  const withoutComments = text.folded.replace(COMMENT, (comment) => ' '.repeat(comment.length));
  // A prompt may be all comment, as a heading is.
  const isAllComment = withoutComments.slice(ownStart, stemEnd).trim() === '';
  const [folded, comments] = isAllComment ? [text.folded, []] : [withoutComments, found];
  const ask = lastQuestionIn(folded, { start: ownStart, end: stemEnd });

  let taskEnd: number;
  if (keyed) {
    const optionsEnd = options.at(-1)!.end;
    const afterOptions = ask ? undefined : lastQuestionIn(folded, { start: optionsEnd, end: folded.length });
    taskEnd = afterOptions && folded[afterOptions.end - 1] === '?' ? afterOptions.end : optionsEnd;
  } else {
    const firstLine = ownStart + Math.max(0, folded.slice(ownStart).search(/\S/));
    taskEnd = ask?.end ?? firstLine + folded.slice(firstLine).split('\n', 1)[0]!.trimEnd().length;
  }
  const question = folded.slice(ownStart, taskEnd).trim();
  return {
    comments,
    ask,
    taskEnd,
    awaitsMaterial: !keyed && awaitsMaterial(structure, question, lineAfter(folded, taskEnd)),
    numbers: findNumbers(question).map(({ figure }) => figure),
  };
});

function awaitsMaterial({ task, pack }: TaskStructure, question: string, restOfLine: string): boolean {
  const sentences = sentencesIn(question);
  if (question.endsWith(':') || restOfLine.trimEnd().endsWith(':') || sentences.every(pack.isTemplate)) return true;
  if (sentences.length > 1 || /:./.test(question)) return false;
  // An instruction alone holds nothing to classify or to work out.
  const needsData = traitsOf(task).isLabel || typeof task.expected === 'number';
  return isInstruction(question) && (POINTS_AHEAD.test(question) || (needsData && !/[?\d]/.test(question)));
}

function isInstruction(sentence: string): boolean {
  return lastQuestionIn(sentence, { start: 0, end: sentence.length }) !== undefined;
}

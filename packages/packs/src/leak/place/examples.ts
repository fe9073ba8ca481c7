import { type Layout, type Sentence, fieldOf, isQuestion, withoutField } from '../text/layout.ts';
import { type Piece, wordsOf } from '../text/text.ts';
import { isAnswerCue, isAnswerNoun, isTalk } from '../text/vocabulary.ts';

const ARROW = /[-=]>|→/;
const EXAMPLE_HEADING = /\b(?:examples?|samples?|demonstrations?|beispiele?|ejemplos?|exemples?)\b|пример|示例|例题/;

/**
 * Where the task itself starts in a few-shot prompt; 0 in any other.
 * Examples show themselves by repetition: the task has the fields, the arrow or the kind of question that they have.
 */
export function startOfOwnQuestion(layout: Layout): number {
  const lines = layout.lines.filter((line) => wordsOf(line.text).length > 0);
  return Math.max(afterRepeatedField(lines), afterRepeatedAsk(layout), afterArrows(lines), afterHeading(layout));
}

/** The start of the last round of `Review: ... Sentiment: ...`. */
function afterRepeatedField(lines: Piece[]): number {
  const fields = lines.map((line) => fieldOf(line)?.replace(/\d+/, ''));
  const lastIndex = new Map(fields.map((field, index) => [field, index]));
  const first = fields.findIndex((field, index) => {
    const isRemark = wordsOf(field ?? '').some(
      (word) => isAnswerCue(word) || /^(?:note|example|options|choices)/.test(word),
    );
    return field !== undefined && !isRemark && (lastIndex.get(field) ?? 0) > index;
  });
  return first < 0 ? 0 : (lines[lastIndex.get(fields[first]) ?? 0] as Piece).start;
}

function afterRepeatedAsk({ sentences }: Layout): number {
  const asks = sentences.filter(({ kind }) => kind === 'ask');
  const last = asks.at(-1);
  if (!last) return 0;
  const opening = (ask: Sentence): string | undefined => wordsOf(withoutField(ask).slice(0, 40))[0];
  const isLikeLast = (ask: Sentence): boolean => (isQuestion(last) ? isQuestion(ask) : opening(ask) === opening(last));
  const earlier = asks.findLast((ask) => ask.line.end < last.start && isLikeLast(ask));
  if (!earlier) return 0;
  const between = sentences.filter(({ start, end }) => start >= earlier.end && end <= last.line.start);
  const answer = between.findLast(isAnswerLine) ?? between.find(({ kind }) => kind !== 'option');
  return answer?.line.end ?? 0;
}

function afterArrows(lines: Piece[]): number {
  const answered = lines.filter(({ text }) => ARROW.test(text) && /\w["'.]?$/.test(text));
  const last = answered.at(-1);
  const isFollowed = last && lines.some(({ start, text }) => start > last.end && !text.includes('answer'));
  return isFollowed && (answered.length > 1 || /(?:>|→) ?\??$/.test(lines.at(-1)?.text ?? '')) ? last.end : 0;
}

/** Under a heading such as "Examples:", they run to the last answer that some question or material still follows. */
function afterHeading({ sentences }: Layout): number {
  const isHeading = ({ text, kind }: Sentence): boolean =>
    kind === 'statement' && text.length < 60 && EXAMPLE_HEADING.test(text) && !isAnswerLine({ text });
  const heading = sentences.find(isHeading);
  const last = sentences.findLast(
    (it) => it.kind === 'ask' || (it.kind === 'statement' && !wordsOf(it.text).every(isTalk)),
  );
  if (!heading || !last) return 0;
  const between = sentences.filter(({ start, end }) => start >= heading.start && end <= last.line.start);
  return between.findLast((it) => isAnswerLine(it) || ARROW.test(it.text))?.line.end ?? 0;
}

function isAnswerLine({ text }: { text: string }): boolean {
  return /^(?:a|output|label|result): ?\S/.test(text) || wordsOf(text).slice(0, -1).some(isAnswerNoun);
}

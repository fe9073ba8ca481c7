import { type Place, type Subject, siblingsOf } from '../subject.ts';
import { type Sentence, fieldOf } from '../text/layout.ts';
import { originalOf, wordsOf } from '../text/text.ts';
import { isFunctionWord, isMaterialField, isReworkingVerb, isTalk } from '../text/vocabulary.ts';

/** An ask that refers to material is not a whole task by itself. */
const POINTS_AT_MATERIAL = /\b(?:following|below|this|these)\b|:$/;
const NEAREST = 12;

/** The mention comes after the task has been set, and no further question follows it. */
export function isAfterTask({ layout }: Subject, { sentence, sentenceIndex }: Place): boolean {
  if (sentence.kind === 'ask' || sentence.kind === 'option') return false;
  const { sentences } = layout();
  const isClosed = sentences
    .slice(Math.max(0, sentenceIndex - 4 * NEAREST), sentenceIndex)
    .some(({ kind }) => kind !== 'statement');
  return (
    isClosed && !sentences.slice(sentenceIndex + 1, sentenceIndex + 4 * NEAREST).some(({ kind }) => kind === 'ask')
  );
}

/** Whatever the task works on has been given before the mention, so the mention is not part of it. */
export function isTaskComplete(subject: Subject, { sentenceIndex }: Place): boolean {
  const earlier = subject.layout().sentences.slice(Math.max(0, sentenceIndex - 4 * NEAREST), sentenceIndex);
  const own = earlier.slice(0, earlier.findLastIndex(closesTask) + 1).filter((it) => isOwn(subject, it));
  const hasSiblings = subject.pack.taskCount > 1;
  return own.some((sentence) => {
    if (sentence.kind === 'ask') return isSelfContained(subject, sentence) || (hasSiblings && !endsInOwnText(subject));
    if (sentence.kind === 'option') return /^\W*[a-z]\W/.test(sentence.text) && own[0]?.kind !== 'ask';
    if (sentence.kind !== 'statement') return false;
    const isMaterial =
      sentence.isQuoted || /["\d]/.test(sentence.text) || isMaterialField(wordsOf(fieldOf(sentence) ?? '').at(-1));
    return hasSiblings || isMaterial || !subject.rivals().isClosed;
  });
}

/** The words of the mention's sentence that are about some subject, and not about the answer. */
export function subjectWords({ isAsked }: Subject, { lead, tail }: Place): string[] {
  return [...lead, ...tail].filter((word) => !isTalk(word) && !isAsked(word));
}

/** The task's own statements near the mention, after the last thing that closes the task. */
export function otherRemarks(subject: Subject, { sentence, sentenceIndex }: Place): Sentence[] {
  const { sentences } = subject.layout();
  const earlier = sentences.slice(Math.max(0, sentenceIndex - NEAREST), sentenceIndex);
  const near = [
    ...earlier.slice(earlier.findLastIndex(closesTask) + 1),
    ...sentences.slice(sentenceIndex, sentenceIndex + NEAREST),
  ];
  return near.filter(
    (it) => it !== sentence && it.kind === 'statement' && isOwn(subject, it) && !wordsOf(it.text).every(isTalk),
  );
}

/** Most other tasks go on with text of their own after their question. */
export function endsInOwnText(subject: Subject): boolean {
  const siblings = siblingsOf(subject).slice(0, NEAREST);
  const goOn = siblings.filter(({ layout }) => {
    const { sentences } = layout();
    const rest = sentences.slice(sentences.findLastIndex(({ kind }) => kind === 'ask' || kind === 'option') + 1);
    return rest.some((it) => it.kind === 'statement' && isOwn(subject, it));
  });
  return goOn.length * 2 > siblings.length;
}

function closesTask({ kind, isQuoted }: Sentence): boolean {
  return kind !== 'statement' || isQuoted;
}

function isOwn({ pack }: Subject, sentence: Sentence): boolean {
  return pack.taskCount === 1 || !pack.template().isShared(sentence.line);
}

function isSelfContained(subject: Subject, ask: Sentence): boolean {
  const { text } = ask;
  if (/: \S.*\S/.test(text.slice(0, 400))) return true;
  const content = wordsOf(text).filter((word) => !isFunctionWord(word));
  return !POINTS_AT_MATERIAL.test(text) && (content.length >= 3 || /\d| [A-Z]/.test(originalOf(subject.text, ask)));
}

/** The result of correcting or summarising a text is meant to resemble it. */
export function reworksInput({ layout }: Subject): boolean {
  const opensWithVerb = (clause: string): boolean =>
    wordsOf(clause).slice(0, 2).some(isReworkingVerb) && !/^\W*correct \w+(?::| is)/.test(clause);
  const { sentences } = layout();
  return [...sentences.slice(0, 3), ...sentences.slice(-3)].some(({ text }) => opensWithVerb(text.slice(0, 40)));
}

import { type Place, type Subject, isExplained } from '../subject.ts';
import { fieldOf } from '../text/layout.ts';
import { squash, textAfter, textBefore, wordsOf } from '../text/text.ts';
import { isCounter, isTalk, wordList } from '../text/vocabulary.ts';
import { type TaskRule, leakAt } from './rule.ts';

const HEADER_LINES = 3;
const LONGEST_HEADER = 140;
const DECORATED = /^(?:#|[[(<*]|--|==|\/\/)/;
const namesFiling = wordList(`topic theme section folder directory file filename path source dataset split group bucket
  type kind queue team department ref example sample record`);

export const answerInHeader: TaskRule = {
  id: 'leak/answer-in-header',
  says: 'A header gives the answer',
  mend: 'Take the answer out of the header. Ids and classes belong in id and meta, which the model never sees.',
  find: (subject) => {
    const isLeak = (place: Place): boolean =>
      isInHeader(subject, place) &&
      (isInIdentifier(subject, place) || isTitle(subject, place)) &&
      !isExplained(subject, place);
    return leakAt(subject, subject.places().find(isLeak));
  },
};

function isInHeader({ layout }: Subject, { sentence, role }: Place): boolean {
  if (role === 'quoted' || role === 'asked' || role === 'example' || sentence.kind === 'option') return false;
  const { lines, sentences } = layout();
  return (
    lines.slice(0, HEADER_LINES).includes(sentence.line) && (sentences.length > 1 || sentence.text.startsWith('['))
  );
}

/** `TASK bank_12-card_lost` or `reviews/negative/12.txt`. */
function isInIdentifier({ text, task }: Subject, { mention, sentence, role }: Place): boolean {
  const left = /\S*$/.exec(textBefore(text, mention.start).slice(-60))?.[0] ?? '';
  const right = /^\S*/.exec(textAfter(text, mention.end))?.[0] ?? '';
  if (sentence.line.text.length > LONGEST_HEADER || !(/\w[-_/:#|]+\(?$/.test(left) || /^[-_/]\w/.test(right)))
    return false;
  const line = wordsOf(textBefore(text, mention.start - left.length, sentence.line.start));
  if (!line.every((word) => isTalk(word) || isCounter(word) || namesFiling(word))) return false;
  const isShort = mention.form === 'number' || mention.end - mention.start < 3;
  if (!isShort) return /\d|\.[a-z]{2,4}\b/.test(left + right) && mention.form !== 'reverse-order';
  // Any id has numbers and letters, so a short key must have been added to it.
  const followsId = /\d/.test(task.id) && squash(left).endsWith(squash(task.id));
  return (
    followsId ||
    /(?:ans|answer|key|gold|label)\W?_?$/.test(left) ||
    (role !== 'alternative' &&
      mention.form !== 'number' &&
      /^(?:task|item|id)$/.test(line[0] ?? '') &&
      /\d\W+$/.test(left))
  );
}

/** `## Billing`, `[billing] ...`, `Topic: billing` or `Ticket 12 (billing)`. */
function isTitle({ text, layout }: Subject, { mention, sentence, role, before, after }: Place): boolean {
  const { line } = sentence;
  if (mention.form !== 'phrase' || mention.end - mention.start < 2 || role === 'incidental') return false;
  if (before === '[' && /^\] ?[^[]/.test(after)) return true;
  if (line.text.length > LONGEST_HEADER || line === layout().lines.at(-1) || / or /.test(line.text)) return false;
  const words = wordsOf(`${textBefore(text, mention.start, line.start)} ${textAfter(text, mention.end, line.end)}`);
  const isFiling = (word: string): boolean => isCounter(word) || namesFiling(word);
  if (!words.every((word) => isFiling(word) || isTalk(word) || /^\d/.test(word))) return false;
  if (role === 'material' && !words.some((word) => /^\d/.test(word))) return false;
  return (
    DECORATED.test(line.text) || (words.some(isFiling) && (fieldOf(line) !== undefined || /[([|-]/.test(line.text)))
  );
}

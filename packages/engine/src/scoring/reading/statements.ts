import type { Question } from '../../pack.ts';
import { ANSWER_NOUN, COPULA, lazyPattern } from './cues.ts';
import { answerFieldIn, closingBracketOf } from './loose-json.ts';
import { lastMatchOf, ownWordsOf } from './own-words.ts';
import { matchesIn, splitSentences } from './sentences.ts';

/** A place where a reply gives its answer. */
export interface Statement {
  /**
   * `field`: the `answer` of JSON, even broken. `marked`: in a box or a tag, or after `####`.
   * `announced`: what follows "the answer is", to the end of its paragraph. `whole`: the reply itself.
   */
  source: 'field' | 'marked' | 'announced' | 'whole';
  /** A string is given without its quotes and escapes, and any other JSON value as it was written. */
  text: string;
  /** What the reply goes on to say after a box or an announcement's first sentence, which may take the answer back. */
  rest?: string;
  /** An announcement that is a heading, such as "Answer:", and no sentence. */
  isHeading?: boolean;
  /** The reply answers several questions, so this statement may belong to another. */
  isOneOfSeveral?: boolean;
}

type Placed = Statement & { start: number };

const MAX_SECTIONS = 20;
const MAX_ANNOUNCEMENTS = 8;
const MAX_ANNOUNCED_LENGTH = 20_000;

/** The very format that packs ask for. Most replies keep to it, and need none of the patterns below. */
const BARE_JSON_ANSWER = /^\{"answer": ?(?:(-?\d+(?:\.\d+)?)|"(\w+)")\}$/;
/** A model that does not stop goes on to pose and answer questions of its own. */
const NEXT_QUESTION = /(?:^|\n)[#* ]{0,6}(?:Q|Question|Problem|Instruction|Human|User) ?\d{0,3}\*{0,2}(?::|\s{0,2}\n)/;
const CORRECTION =
  /(?:^|[\n.!?…,}—] {0,3}|\bbut )(?:oh,? |no,? )?(?:wait|actually|sorry|correction|on second thought)\b/gi;

const BOX = /\\(?:boxed|fbox) ?\{/g;
const TAG = /<(answer|final_answer)>/gi;
const HASHES = /^#### ?(?=[-$€£(\d])(?!\d+\. )(.+)/gm;
const BETWEEN_BOXES = /^(?:[\s$,]|\\[()[\]]|\\text\{|\}|\\quad|and|or)*$/;

const NOUN = String.raw`\b(?:answers?|verdict|(?:correct|best|final|right|my) (?:choice|option|label|order|ranking|result))`;
const IS = String.raw`(?: (?:to|for) [^.:\n]{1,200}?)?,? (?:(?:therefore|thus|then|here),? )?(?:is|are|(?:would|should|must|will) be)\b`;
/** Emphasis, or the brace of LaTeX's `\text{}`, may close on either side of a colon. */
const CLOSING = String.raw`(?:[*_]{1,2}| ?\})?`;
const COLON = String.raw`${CLOSING} ?[:：]`;
const HEADING_END = String.raw`(?:${COLON}|[】\]](?:${COLON})?|${CLOSING}(?= *\n))`;
/** Adjectives follow the noun in many languages: "la respuesta correcta es". One letter would be an option's. */
const ADJECTIVES = String.raw`(?: [\p{L}\p{M}]{3,}| [\p{L}\p{M}]{2} [\p{L}\p{M}]{3,}){0,2}?(?:应该|應該|应|應|就)?`;
const IN_ENGLISH = String.raw`${NOUN}(?:${IS}(?:${COLON})?|${HEADING_END}| ?=)`;
const IN_OTHER_LANGUAGES = String.raw`(?:${ANSWER_NOUN}|(?<![^\s。*【])[答답](?=[:：】]))${ADJECTIVES}(?: ?${COPULA}(?:${ADJECTIVES}${COLON})?|${HEADING_END})`;
const announcement = lazyPattern(`${IN_ENGLISH}|${IN_OTHER_LANGUAGES}`, 'giu');
/** "If the answer is 30, some are missing" supposes an answer, and announces none. */
const SUPPOSITION =
  /\b(?:if|whether|suppose|assuming|that) (?:the|our|my|this) (?:\w{1,12} )?$|(?:^|[\n.] ?)If [^.\n]*$/i;

/**
 * The places to read an answer from, the one that counts most first. The first will usually do, but an announcement
 * may turn out to hold no answer, as in "the answer is in the table".
 */
export function statementsIn(reply: string, question: Question): Statement[] {
  const [, number, word] = (reply !== question.prompt?.trim() && BARE_JSON_ANSWER.exec(reply)) || [];
  if (number ?? word) return [{ source: 'field', text: (number ?? word)! }];
  const text = ownWordsOf(reply, question.prompt ?? '');
  if (text === '') return [];
  const [own = '', ...others] = text.split(NEXT_QUESTION, MAX_SECTIONS);
  const stated = others.length > 0 ? statedLastIn(own) : null;
  if (stated) return stated;
  const statements = statedLastIn(text) ?? wholeOf(text);
  const answersSeveral = others.filter((section) => statedIn(section)).length > 1;
  return answersSeveral ? statements.map((statement) => ({ ...statement, isOneOfSeveral: true })) : statements;
}

/** Whether a reply got as far as stating an answer. The last number of a reply that was cut off is none. */
export function statesAnswer(reply: string): boolean {
  return statementsIn(reply, {}).some(({ source, text }) => source !== 'whole' && text !== '');
}

/** Whether a sentence takes back what came before it, with "wait" or "actually". */
export function isCorrection(sentence: string): boolean {
  return lastMatchOf(CORRECTION, sentence) !== undefined;
}

export function isNumberedList(text: string): boolean {
  return /^\W{0,2}1\.[^]*\n\W{0,2}2\./.test(text.slice(0, 2000));
}

/** In "18. She sells 9" after an announcement, the stop ends a sentence, unless the 1 starts a numbered list. */
export function withValueAsSentence(announced: string): string {
  return isNumberedList(announced) ? announced : announced.replace(/^([*(]{0,3}(?:\p{L}|\d\d?)\.) /u, '$1\n');
}

function statedLastIn(text: string): Statement[] | null {
  const corrected = text.slice(lastMatchOf(CORRECTION, text)?.index ?? 0);
  // A "wait" in the reasoning that follows the `answer` field does not take the field back.
  const isInsideJson = /^[^{]*["']\s*\}[\s`]*$/.test(corrected);
  return (corrected === text || isInsideJson ? null : statedIn(corrected)) ?? statedIn(text);
}

function statedIn(text: string): Statement[] | null {
  const field = answerFieldIn(text);
  if (field !== null) return [{ source: 'field', text: field }];
  const tag = lastMatchOf(TAG, text);
  const tagged = tag && text.slice(tag.index + tag[0].length).split(/<\/\w+>/, 1)[0]!;
  if (tagged !== undefined) return [{ source: 'marked', text: boxIn(tagged)?.text ?? tagged.trim() }];

  const marked = boxIn(text) ?? hashesIn(text);
  const announced = announcementsIn(text);
  if (!marked) return announced.length > 0 ? [...announced, ...wholeOf(text)] : null;
  // A box may hold a step of the working. Only a short announcement after it is a final answer, and not a remark.
  return [...announced.filter(({ start, text: words }) => start > marked.start && isShort(words)), marked];
}

/** Whether an announcement's first sentence has at most one word, apart from LaTeX's commands. */
function isShort(announced: string): boolean {
  const [first] = splitSentences(withValueAsSentence(announced.slice(0, 200)));
  return (first?.text.match(/(?<![\\\p{L}])\p{L}{2,}/gu)?.length ?? 0) <= 1;
}

function hashesIn(text: string): Placed | null {
  const line = lastMatchOf(HASHES, text);
  return line ? { source: 'marked', text: line[1]!.trim(), start: line.index } : null;
}

/** The last box, with the boxes right before it: "2 or 3" is one statement however it is boxed. */
function boxIn(text: string): Placed | null {
  let boxed: string | null = null;
  let previousEnd = 0;
  for (const { index, 0: opening } of matchesIn(text, BOX)) {
    if (index < previousEnd) continue;
    const end = closingBracketOf(text, index + opening.length - 1, { skipsStrings: false });
    if (end === null) break;
    const content = text.slice(index + opening.length, end).trim();
    const between = text.slice(previousEnd, index);
    const continues: boolean =
      boxed !== null && boxed !== content && between.length < 30 && BETWEEN_BOXES.test(between);
    if (content) boxed = continues ? `${boxed}${between.includes('or') ? ' or' : ','} ${content}` : content;
    previousEnd = end + 1;
  }
  return boxed === null ? null : { source: 'marked', text: boxed, rest: text.slice(previousEnd), start: previousEnd };
}

/** The last announcements, the latest first. */
function announcementsIn(text: string): Placed[] {
  // A bare number or letter is common, and need not wait for the pattern to compile.
  if (/^\w?[\d\s.,-]*$/.test(text)) return [];
  return matchesIn(text, announcement())
    .slice(-MAX_ANNOUNCEMENTS)
    .filter(({ index }) => !SUPPOSITION.test(text.slice(Math.max(0, index - 100), index)))
    .reverse()
    .flatMap((match) => announcedAfter(text, match) ?? []);
}

function announcedAfter(text: string, { index, 0: words }: RegExpExecArray): Placed | undefined {
  const isInsideLatex = /\\[a-z]+\{[^{}]*$/.test(text.slice(Math.max(0, index - 40), index + words.length));
  const following = text
    .slice(index + words.length, index + words.length + MAX_ANNOUNCED_LENGTH)
    .replace(isInsideLatex ? /^ ?\}/ : /^[*_]{2}(?=\s)/, '')
    .trimStart();
  const [first] = splitSentences(withValueAsSentence(following).slice(0, 1000));
  if (!first) return undefined;
  return {
    source: 'announced',
    text: following.split('\n\n', 1)[0]!,
    rest: following.slice(first.end),
    isHeading: /[:：】\]]/.test(words)
      ? !/\b(?:is|are|be)\b/.test(words)
      : /^ *\n/.test(text.slice(index + words.length, index + words.length + 9)),
    start: index,
  };
}

/** JSON that has no answer gives none, whatever its other fields hold. */
function wholeOf(text: string): Statement[] {
  return isJson(text) ? [] : [{ source: 'whole', text }];
}

function isJson(text: string): boolean {
  return /(?:^|```\w{0,10}\n)\s{0,20}\{\s*"[a-z_ ]+": /i.test(text);
}

import type { Question } from '../../pack.ts';
import { answerFieldIn, closingBracketOf } from './loose-json.ts';

/** A place where a reply gives its answer. */
export interface Statement {
  /**
   * `field`: the `answer` of JSON, even broken. `marked`: in a box or a tag, or after `####`.
   * `announced`: what follows "the answer is", to the end of its paragraph. `whole`: the reply itself.
   */
  source: 'field' | 'marked' | 'announced' | 'whole';
  /** A string is given without its quotes and escapes, and any other JSON value as it was written. */
  text: string;
}

const MAX_SECTIONS = 20;
const MAX_ANNOUNCEMENTS = 8;
const MAX_ANNOUNCED_LENGTH = 20_000;

/** The very format that packs ask for. Most replies keep to it, and need none of the patterns below. */
const BARE_JSON_ANSWER = /^\{"answer": ?(?:(-?\d+(?:\.\d+)?)|"(\w+)")\}$/;
const THINKING_END = /<\/(?:think|thinking|reasoning)>/gi;
const SPECIAL_TOKEN = /<\/s>|<\|[\w-]{1,30}\|>|<end_of_turn>/g;
/** A model that does not stop goes on to pose and answer questions of its own. */
const NEXT_QUESTION = /\n[#* ]{0,6}(?:Q|Question|Problem|Instruction|Human|User) ?\d{0,3}\*{0,2}(?::|\s{0,2}\n)/;
const CORRECTION =
  /(?:^|[\n.!?…,}—] {0,3}|\bbut )(?:oh,? |no,? )?(?:wait|actually|sorry|correction|on second thought)\b/gi;

const BOX = /\\(?:boxed|fbox) ?\{/g;
const TAG = /<(answer|final_answer)>/gi;
const HASHES = /^#### ?(?=[-$€£(\d])(?!\d+\. )(.+)/gm;
const BETWEEN_BOXES = /^(?:[\s$,]|\\[()[\]]|\\text\{|\}|\\quad|and|or)*$/;

const NOUN = String.raw`(?:answers?|verdict|(?:correct|best|final|my) (?:choice|option|label|order|ranking|result))`;
const IS = String.raw`(?: (?:to|for) [^.:\n]{1,200}?)?,? (?:(?:therefore|thus|then|here),? )?(?:is|are|(?:would|should|must|will) be)\b`;
/** "Answer:" in the languages of the multilingual benchmarks. */
const HEADING = String.raw`antwort|réponse|respuesta|resposta|risposta|ответ|jibu|答案|答え|정답`;
const ANNOUNCEMENT = new RegExp(
  String.raw`(?<!\b(?:if|whether|suppose|assuming|that) (?:the|our|my|this) (?:\w{1,12} )?)` +
    String.raw`(?:\b${NOUN}(?:${IS}[*_]{0,2}:?|[*_]{0,2} ?[:=]|[*_]{0,2}(?=\n))|(?:${HEADING})(?:[*_]{0,2} ?[:：]|是|は| (?:ist|lautet|est|es) ))`,
  'giu',
);

/**
 * The places to read an answer from, the one that counts most first. The first will usually do, but an announcement
 * may turn out to hold no answer, as in "the answer is in the table".
 */
export function statementsIn(reply: string, question: Question): Statement[] {
  const [, number, word] = (reply !== question.prompt?.trim() && BARE_JSON_ANSWER.exec(reply)) || [];
  if (number ?? word) return [{ source: 'field', text: (number ?? word)! }];
  const text = ownWordsOf(reply, question.prompt ?? '');
  if (text === '') return [];
  for (const section of text.split(NEXT_QUESTION, MAX_SECTIONS)) {
    const corrected = section.slice(lastCorrectionIn(section));
    // A "wait" in the reasoning that follows the `answer` field does not take the field back.
    const isInsideJson = /^[^{]*["']\s*\}[\s`]*$/.test(corrected);
    const stated = (corrected === section || isInsideJson ? null : statedIn(corrected)) ?? statedIn(section);
    if (stated) return stated;
  }
  return wholeOf(text);
}

function statedIn(text: string): Statement[] | null {
  const field = answerFieldIn(text);
  if (field !== null) return [{ source: 'field', text: field }];
  const marked = markedIn(text);
  if (marked !== null) return [{ source: 'marked', text: marked }];
  const announced = announcedIn(text);
  return announced.length > 0 ? [...announced, ...wholeOf(text)] : null;
}

/** The first statement that names any answers decides. If it names several, the reply is a hedge. */
export function readStatedAnswer<Value>(
  reply: string,
  question: Question,
  answersIn: (statement: Statement) => Value[],
): Value | null {
  for (const statement of statementsIn(reply, question)) {
    const answers = answersIn(statement);
    if (answers.length > 0) return answers.length === 1 ? answers[0]! : null;
  }
  return null;
}

/** Where the last "wait" or "actually" starts, or 0. What stands before it may have been taken back. */
export function lastCorrectionIn(text: string): number {
  return lastMatchOf(CORRECTION, text)?.index ?? 0;
}

/** The reply less its thinking, its special tokens and what it repeats of the prompt. */
export function ownWordsOf(reply: string, prompt: string): string {
  const thinkingEnd = lastMatchOf(THINKING_END, reply);
  const spoken = thinkingEnd ? reply.slice(thinkingEnd.index + thinkingEnd[0].length) : reply;
  let text = spoken.replace(SPECIAL_TOKEN, '').replaceAll('\r\n', '\n').trim();
  if (/^<think(?:ing)?>/i.test(text) && !/<answer>/i.test(text)) return '';
  const asked = prompt.trim();
  if (text === asked) return '';
  // Most replies are a bare value, which cannot hold an echo.
  if (!/\w \w|\?/.test(text) && text.length < asked.length) return text;
  const instructions = asked.split('\n').filter((line) => /\?\s*$|\w \w.*"answer"/.test(line.slice(-300)));
  for (const echo of [asked, ...instructions.slice(-3).map((line) => line.trim())]) {
    if (echo.length >= 12) text = text.replaceAll(echo, '');
  }
  return text.trim();
}

function markedIn(text: string): string | null {
  const tag = lastMatchOf(TAG, text);
  const tagged = tag && text.slice(tag.index + tag[0].length).split(/<\/\w+>/, 1)[0]!;
  return boxedIn(tagged ?? text) ?? tagged?.trim() ?? lastMatchOf(HASHES, text)?.[1]?.trim() ?? null;
}

/** The last box, with the boxes right before it: "2 or 3" is one statement however it is boxed. */
function boxedIn(text: string): string | null {
  let boxed: string | null = null;
  let previousEnd = 0;
  for (const { index, 0: opening } of text.matchAll(BOX)) {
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
  return boxed;
}

function announcedIn(text: string): Statement[] {
  return [...text.matchAll(ANNOUNCEMENT)]
    .slice(-MAX_ANNOUNCEMENTS)
    .reverse()
    .map(({ index, 0: words }) => text.slice(index + words.length, index + words.length + MAX_ANNOUNCED_LENGTH))
    .map((rest) => rest.replace(/^(?:[*_]{2}(?=\s))?\s*/, '').split('\n\n', 1)[0]!)
    .filter((rest) => rest !== '')
    .map((rest) => ({ source: 'announced', text: rest }));
}

/** JSON that has no answer gives none, whatever its other fields hold. */
function wholeOf(text: string): Statement[] {
  return /(?:^|```\w{0,10}\n)\s{0,20}\{\s*"[a-z_ ]+": /i.test(text) ? [] : [{ source: 'whole', text }];
}

function lastMatchOf(pattern: RegExp, text: string): RegExpExecArray | undefined {
  let last: RegExpExecArray | undefined;
  for (const match of text.matchAll(pattern)) last = match;
  return last;
}

/** Whether a reply got as far as stating an answer. The last number of a reply that was cut off is none. */
export function statesAnswer(reply: string): boolean {
  return statementsIn(reply, {}).some(({ source, text }) => source !== 'whole' && text !== '');
}

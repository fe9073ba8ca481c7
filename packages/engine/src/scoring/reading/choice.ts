import type { Question } from '../../pack.ts';
import { countWords } from './claims.ts';
import { findValue } from './find-value.ts';
import { type Choice, choiceSpelt, choicesOf, mentionsIn } from './labels.ts';
import { parseStrictJson } from './loose-json.ts';
import { withoutAsides } from './own-words.ts';
import { edgesOf, hasNegation, isDenied, sentencesIn, withoutMarkup } from './prose.ts';
import { NOTHING_READ, NO_ANSWER, type Reading } from './reading.ts';
import { type Statement, statementsIn } from './statements.ts';

/** A text with more words than this is prose, and no label. */
const BARE_LABEL = /^\S+(?: \S+){0,2}$/;
const MAX_UNOFFERED_LENGTH = 80;
const MENU_LENGTH = 3;
/** A tick, an arrow, emphasis, a score or a yes, any of which may mark one entry of a list. */
const SINGLES_OUT = /\p{So}|←|\*\*|\d%|\.\d|\b(?:yes|true|correct)\b/iu;
/** What may precede the letter in a sentence that discusses an option: marks, and "Option" in any language. */
const OPTION_LEAD = /^\P{L}*(?:[\p{L}\p{M}]{2,10} ?\P{L}*)?$/u;

/** The choice that a reply makes. A label that was not offered is an answer all the same, and `accept` may list it. */
export function readChoice(reply: string, question: Question): Reading<Choice> {
  const choices = choicesOf(question);
  if (choices.length === 0) return readOpenLabel(statementsIn(reply, question)[0]);
  const reading = findValue<Choice>(reply, question, {
    readAtOnce: (statement) => readShortStatement(statement, choices, question),
    mentionsIn: (sentence) => mentionsIn(sentence, choices, question),
    withoutListing: (sentences) => withoutWalkThrough(sentences, choices, question),
  });
  if (reading.strength === 'weak' && isMenu(reply, choices)) return NO_ANSWER;
  return reading === NOTHING_READ ? readOtherField(reply, choices, question) : reading;
}

function readShortStatement(
  statement: Statement,
  choices: readonly Choice[],
  question: Question,
): Reading<Choice> | undefined {
  const { source, text } = statement;
  const [line = '', nextLine = ''] = source === 'announced' ? text.split('\n', 2) : [text];
  const [spelt, another] = [line, nextLine].map((each) => (each ? choiceSpelt(each, choices, question) : undefined));
  if (spelt) return another && another !== spelt ? NO_ANSWER : { answer: spelt, strength: 'stated' };
  // A field that holds a paragraph, and does not open with a choice, holds no label.
  const [first = '', second] = source === 'field' ? sentencesIn(text) : [];
  if (second !== undefined && mentionsIn(first, choices, question).length === 0) return NO_ANSWER;
  const namesNone = text.length <= MAX_UNOFFERED_LENGTH && mentionsIn(text, choices, question).length === 0;
  return namesNone ? readUnoffered(statement, choices) : undefined;
}

/** In another script, language or notation, a label that was not offered may still name a choice. */
function readUnoffered(statement: Statement, choices: readonly Choice[]): Reading<Choice> | undefined {
  const { source, text, rest = '' } = statement;
  const isBare = BARE_LABEL.test(withoutMarkup(text));
  const areLettered = choices.some(({ letter }) => letter);
  if (source === 'announced' && /\p{L}/u.test(rest)) return undefined;
  // "The answer is not among the options."
  if (source !== 'whole' && areLettered && hasNegation(text)) return NO_ANSWER;
  if (source === 'announced' && !isBare) return undefined;

  // A capital letter or a code is no translation of a choice, and no other way to write an option's value.
  const isCode = /^\W*[A-Z/]{1,9}\W*$/.test(text) && choices.every(({ label }) => /^[ -~]*$/.test(label));
  const isPlain = source === 'field' || isCode || (!areLettered && /^\d+$/.test(text));
  return { answer: readOpenLabel(statement).answer, strength: isPlain ? 'stated' : 'inferred' };
}

/** Whether a reply ends in a plain list of the labels, which singles none of them out. */
function isMenu(reply: string, choices: readonly Choice[]): boolean {
  const lines = edgesOf(reply)
    .split('\n')
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+\.) /, ''));
  const listed = choices.filter(({ label, letter }) => !letter && lines.some((line) => line.startsWith(label)));
  const isEntry = (line: string): boolean => listed.some(({ label }) => line.startsWith(label));
  const fromList = lines.slice(lines.findIndex(isEntry));
  const after = fromList
    .slice(fromList.findLastIndex(isEntry) + 1)
    .join('')
    .trim();
  // A last line without a full stop is an entry that was cut off.
  return (
    listed.length >= MENU_LENGTH && !/\p{Sentence_Terminal}/u.test(after) && !SINGLES_OUT.test(fromList.join('\n'))
  );
}

/** An application's JSON may call its answer "label" or "intent". That field is the only one that holds a choice. */
function readOtherField(reply: string, choices: readonly Choice[], question: Question): Reading<Choice> {
  const object = parseStrictJson(withoutMarkup(reply));
  const values = typeof object === 'object' && object !== null && !('answer' in object) ? Object.values(object) : [];
  const spelt = values.flatMap((value) => (typeof value === 'string' && choiceSpelt(value, choices, question)) || []);
  return spelt.length === 1 ? { answer: spelt[0]!, strength: 'stated' } : NOTHING_READ;
}

/** Sentences that take up the options one after another say nothing of which is chosen. */
function withoutWalkThrough(sentences: string[], choices: readonly Choice[], question: Question): string[] {
  // Letters with nothing said of them are a list of guesses.
  if (sentences.every((sentence) => countWords(sentence) === 1)) return sentences;
  const runs: { at: number; place: number }[][] = [];
  for (const [at, sentence] of sentences.entries()) {
    const [first] = mentionsIn(sentence.slice(0, 200), choices, question);
    if (!first?.value.letter || !OPTION_LEAD.test(sentence.slice(0, first.start))) continue;
    const [place, run] = [choices.indexOf(first.value), runs.at(-1)];
    if (run && place > run.at(-1)!.place) run.push({ at, place });
    else runs.push([{ at, place }]);
  }
  const listed = new Set(runs.filter((run) => run.length > 1).flatMap((run) => run.map(({ at }) => at)));
  return sentences.filter((_, at) => !listed.has(at));
}

/** The label in a statement, for a question that offers none to look for. */
function readOpenLabel(statement: Statement | undefined): Reading<Choice> {
  if (!statement) return NOTHING_READ;
  const { source, text, isOneOfSeveral } = statement;
  const isMarked = source === 'field' || source === 'marked';
  const label = source === 'field' ? text : isMarked ? withoutMarkup(text) : labelInProse(statement);
  if (label === null) return NOTHING_READ;
  // Outside ASCII, a text without spaces may be a sentence.
  const isAlone = isMarked || !/\p{L}/u.test(text) || /^[!-~]+$/.test(text);
  return { answer: { label }, strength: isOneOfSeveral ? 'weak' : isAlone ? 'stated' : 'inferred' };
}

function labelInProse({ source, text }: Statement): string | null {
  const sentences = sentencesIn(/\p{L}{2} \p{L}/u.test(text) ? withoutAsides(text) : text);
  const [first = ''] = sentences;
  const opensBare = (BARE_LABEL.test(first) || /^\W{0,2}\p{L}+\W{0,2}, /u.test(first)) && !first.endsWith(':');
  const sentence = (source === 'announced' || opensBare ? sentences[0] : sentences.at(-1)) ?? text.trim();
  const emphasised = [...sentence.matchAll(/`([^`]+)`|\*\*([^*]+)\*\*/g)].at(source === 'announced' ? 0 : -1);
  const isEmphasisDenied =
    emphasised && isDenied(sentence, { start: emphasised.index, end: emphasised.index + emphasised[0].length });
  if (/\bor\b/.test(sentence) || isEmphasisDenied) return withoutMarkup(sentence);
  if (emphasised) return withoutMarkup(emphasised[0]);
  const afterVerb = source === 'whole' && !opensBare ? sentence.replace(/^.* (?:is|are|be):? /, '') : sentence;
  const isLiteral = /^[[({"']/.test(afterVerb);
  const beforeReason = afterVerb.split(/,? (?:because|since)\b|(?<=^(?:yes|no|true|false)), /i, 1)[0]!;
  return withoutMarkup(isLiteral ? afterVerb : beforeReason) || null;
}

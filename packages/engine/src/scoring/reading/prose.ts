import { ALTERNATIVE, CONTRAST, DENIAL, ENGLISH_NEGATION, NEGATION, lazyPattern } from './cues.ts';
import { isEnglish } from './languages.ts';
import { type Span, splitSentences } from './sentences.ts';

/** Prose gives its answer at its start or at its end, so this much of each is read. */
const EDGE_LENGTH = 2000;
/** How far a negation reaches, in characters. */
const CLAUSE_LENGTH = 80;

const DENIAL_BEFORE =
  /(?:\b(?:not|never|neither|nor|cannot|rather than|instead of|unlike|except|rules? out|no longer)|n['’]t)(?! only| just)(?: [\p{L}'’]+){0,3}[ "“'*(:$]*$/iu;
const NEW_CLAUSE = /\b(?:but|so|and|because|therefore|until|than (?!$))/i;
const DENIAL_AFTER =
  /^[)"”'*]{0,3} (?:(?:is|are|was|would be) (?:wrong|incorrect|ruled out)|(?:is|are|was)(?: not|n['’]t) (?:it\b|right|correct|the (?:answer|right|correct)))/i;
const CLAUSE_END = /[,;:.!?](?!\d)|[\n()（），；：、。—|،।]| [-–] |\b(?:but|so|and|because|since|which|who|that|as)\b/i;

const SPANISH_NO = /\bno (?!total|final)/i;
const PORTUGUESE = /[ãõçê]| (?:é|um|uma|os|do|da) /;

const alternative = lazyPattern(ALTERNATIVE);
const denialRightBefore = lazyPattern(String.raw`${DENIAL} ?[*"“(]{0,2}(?:\p{Lu}?\p{Sc} ?)?$`);
const contrast = lazyPattern(CONTRAST);
const englishNegation = lazyPattern(ENGLISH_NEGATION);
const anyNegation = lazyPattern(`${NEGATION}|n['’]t\\b`);

/** The sentences at the edges of a text that hold a letter or a digit. */
export function sentencesIn(text: string): string[] {
  return splitSentences(edgesOf(text))
    .map((sentence) => sentence.text)
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

export function edgesOf(text: string): string {
  return text.length > 2 * EDGE_LENGTH ? `${text.slice(0, EDGE_LENGTH)}\n${text.slice(-EDGE_LENGTH)}` : text;
}

/** Whether the words around a span say that it is not the answer. */
export function isDenied(text: string, { start, end }: Span): boolean {
  const denial = DENIAL_BEFORE.exec(text.slice(Math.max(0, start - 60), start))?.[0];
  const isDeniedBefore = denial !== undefined && !NEW_CLAUSE.test(denial.replace(/^rather than/i, ''));
  const lead = text.slice(Math.max(0, start - 20), start);
  return (
    isDeniedBefore || (lead !== '' && denialRightBefore().test(lead)) || DENIAL_AFTER.test(text.slice(end, end + 40))
  );
}

/** Whether a span's clause has a negation. What it negates depends on grammar, so this raises a doubt and no more. */
export function isNearNegation(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - CLAUSE_LENGTH), start).replace(/[(（]$/, '');
  const after = text.slice(end, end + CLAUSE_LENGTH).replace(/^[)）]/, '');
  return hasNegation(`${before.split(CLAUSE_END).at(-1)} ${after.split(CLAUSE_END, 1)[0]}`, before + after);
}

/** `context` tells the language, where the words themselves are too few to. */
export function hasNegation(words: string, context: string = words): boolean {
  if (!/\p{L}/u.test(words)) return false;
  if (isEnglish(context)) return englishNegation().test(words);
  return anyNegation().test(words) || (SPANISH_NO.test(words) && !PORTUGUESE.test(context));
}

/** Whether words go on to object to what came before them: ", but that is not right". */
export function raisesObjection(words: string): boolean {
  const turn = contrast().exec(words);
  return turn !== null && hasNegation(words.slice(turn.index).split(/[,，]/, 1)[0]!, words);
}

export function hasContrast(words: string): boolean {
  return contrast().test(words);
}

/** Whether the text between two values offers the second as another guess. */
export function offersAlternative(between: string): boolean {
  return between.length < 40 && alternative().test(between);
}

/** The text without the emphasis, code marks and closing full stop around it. */
export function withoutMarkup(text: string): string {
  const trimmed = text.trim();
  if (trimmed.length > EDGE_LENGTH) return trimmed;
  const wrapped =
    /^(\*{1,2}|__|`|\$)(.+?)[.!]?\1[.!]?$|^```\w*\n(.+)\n```$|^\\(?:text[a-z]*|math[a-z]+)\{(.+)\}$/s.exec(trimmed);
  const inner = wrapped && (wrapped[2] ?? wrapped[3] ?? wrapped[4]);
  return inner ? withoutMarkup(inner) : trimmed.replace(/(?<=[^.\s])[.!。।]$/, '');
}

/** The text as it would be printed: LaTeX's commands for fonts and its delimiters say nothing of a value. */
export function withoutLatexLayout(text: string): string {
  if (!/[\\$]/.test(text)) return text;
  return text
    .replace(/\\(?:textbf|mathbf|boldsymbol)\{([^{}]*)\}/g, '**$1**')
    .replace(/\\(?:text[a-z]*|math[a-z]+|mbox)\{([^{}]*)\}/g, '$1')
    .replace(/\\(?=[$%])|\\[()[\]]|\$\$/g, '');
}

// What each of IFEval's instructions asks, by its reference checker's strict rules, as checks.
import type { Bounds, Check } from '@swarph/engine';

/** An instruction's `kwargs`. */
export interface Settings {
  text(name: string): string;
  texts(name: string): string[];
  count(name: string): number;
  bounds(name: string, relation?: string): Bounds;
}

const { raw } = String;

/** Python's `\w`, which takes every script. */
const WORD_CHARACTER = raw`[\p{L}\p{N}_]`;
const BLANK_LINE = raw`\n\n`;

// The reference splits sentences and words with NLTK's trained models. These two patterns only come close to that.
const ABBREVIATION = raw`\b(?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|vs|Inc|Co|[A-Z]|[ap]\.m)`;
const STOP = raw`(?:[?!]|(?<!\.|${ABBREVIATION})\.)`;
const SENTENCE_END = raw`${STOP}(?=["')\]}]*(?:\s+\S|\*))|\S\s*$`;
const IN_TOKEN = raw`[\p{L}\p{N}_/\-]`;
const CAPITAL_WORD = raw`(?<!${IN_TOKEN})(?=${IN_TOKEN}*\p{Lu})(?:(?!\p{Ll})${IN_TOKEN})+(?!${IN_TOKEN})`;

export const INSTRUCTIONS: Record<string, (settings: Settings) => Check[]> = {
  'keywords:existence': (settings) => settings.texts('keywords').map((word) => ({ contains: word, ignore_case: true })),
  'keywords:frequency': (settings) => [inAnyCase(literal(settings.text('keyword')), settings.bounds('frequency'))],
  'keywords:forbidden_words': (settings) =>
    settings.texts('forbidden_words').map((word) => ({ ...inAnyCase(wholeWord(literal(word))), not: true })),
  'keywords:letter_frequency': (settings) => [
    inAnyCase(literal(settings.text('letter')), settings.bounds('let_frequency', 'let_relation')),
  ],
  'length_constraints:number_sentences': (settings) => [pattern(SENTENCE_END, settings.bounds('num_sentences'))],
  'length_constraints:number_words': (settings) => [pattern(`${WORD_CHARACTER}+`, settings.bounds('num_words'))],
  'length_constraints:number_paragraphs': (settings) => [parts(raw`\*{3}`, settings.count('num_paragraphs'))],
  'length_constraints:nth_paragraph_first_word': (settings) => [
    pattern(raw`\S${upTo(BLANK_LINE)}`, exactly(settings.count('num_paragraphs'))),
    startOfParagraph(settings.count('nth_paragraph'), settings.text('first_word')),
  ],
  'detectable_content:number_placeholders': (settings) => [
    pattern(raw`\[[^\]\n]*\]`, { min: settings.count('num_placeholders') }),
  ],
  'detectable_content:postscript': (settings) => [postscript(settings.text('postscript_marker'))],
  'detectable_format:number_bullet_lists': (settings) => [
    { regex: raw`^[^\S\n]*(?:\*[^*]|-).*`, ...exactly(settings.count('num_bullets')) },
  ],
  'detectable_format:constrained_response': () => [
    { any_of: ['yes', 'no', 'maybe'].map((answer) => ({ contains: `My answer is ${answer}.` })) },
  ],
  'detectable_format:number_highlighted_sections': (settings) => [
    { regex: `${startOfHighlight(raw`\*`)}|${startOfHighlight(raw`\*\*`)}`, min: settings.count('num_highlights') },
  ],
  'detectable_format:multiple_sections': (settings) => [
    pattern(raw`${literal(settings.text('section_spliter'))}\s?\p{Nd}+`, { min: settings.count('num_sections') }),
  ],
  'detectable_format:json_format': () => [{ json: true, allow_fence: true }],
  'detectable_format:title': () => [pattern(raw`<<[<>\t ]*[^\s<>][^\n]*>>`)],
  'combination:two_responses': () => [
    parts(raw`\*{6}`, 2),
    { ...pattern(raw`^(?:\s*\*{6})?\s*(\S[^]*?)\s*\*{6}\s*\1\s*(?:\*{6}\s*)?$`), not: true },
  ],
  'combination:repeat_prompt': (settings) => [inAnyCase(raw`^\s*${literal(settings.text('prompt_to_repeat'))}`)],
  'startend:end_checker': (settings) => [inAnyCase(raw`${literal(settings.text('end_phrase'))}"*\s*$`)],
  'startend:quotation': () => [pattern(raw`^\s*"[^]*"\s*$`)],
  'change_case:capital_word_frequency': (settings) => [
    pattern(CAPITAL_WORD, settings.bounds('capital_frequency', 'capital_relation')),
  ],
  'change_case:english_capital': () => [pattern('[A-Z]'), { ...pattern(raw`\p{Lowercase}`), not: true }],
  'change_case:english_lowercase': () => [pattern('[a-z]'), { ...pattern(raw`\p{Uppercase}`), not: true }],
  'punctuation:no_comma': () => [{ contains: ',', not: true }],
};

/** With these flags, `^` and `$` are the ends of the reply. */
function pattern(regex: string, bounds?: Bounds): Check {
  return { regex, flags: 'u', ...bounds };
}

function inAnyCase(regex: string, bounds?: Bounds): Check {
  return { regex, flags: 'u', ignore_case: true, ...bounds };
}

function exactly(count: number): Bounds {
  return { min: count, max: count };
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, raw`\$&`);
}

function wholeWord(regex: string): string {
  return `(?<!${WORD_CHARACTER})${regex}(?!${WORD_CHARACTER})`;
}

function upTo(separator: string): string {
  return `(?:(?!${separator})[^])*`;
}

/** Exactly this many non-blank parts. An extra separator is allowed at either end. */
function parts(separator: string, count: number): Check {
  const part = raw`\s*(?!${separator})\S${upTo(separator)}`;
  return pattern(raw`^(?:\s*${separator})?${part}(?:${separator}${part}){${count - 1}}(?:${separator}\s*)?$`);
}

function startOfParagraph(place: number, word: string): Check {
  const earlier = `(?:${upTo(BLANK_LINE)}${BLANK_LINE}){${place - 1}}`;
  const opening = raw`(?:(?!${BLANK_LINE})\s)*'*"*`;
  return inAnyCase(raw`^${earlier}${opening}${literal(word)}(?![^\s.,?!'"])`);
}

function postscript(marker: string): Check {
  if (marker === 'P.S.') return inAnyCase(raw`p\.\s?s\.`);
  return inAnyCase(marker === 'P.P.S' ? raw`p\.\s?p\.\s?s` : literal(marker));
}

/**
 * The reference pairs off `*` along each line, then `**`, and adds up the pairs that hold text. Those overlap, so this
 * takes up no characters: it matches at a mark that opens a pair, once the pairs before it on the line are complete.
 */
function startOfHighlight(mark: string): string {
  const pair = raw`${mark}[^\n*]*${mark}`;
  return raw`(?=${mark}[^\S\n]*[^\s*][^\n*]*${mark})(?<=^(?:${pair}|(?!${pair}).)*)`;
}

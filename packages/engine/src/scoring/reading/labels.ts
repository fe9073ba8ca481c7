import type { Question } from '../../pack.ts';
import { withAsciiForms } from './characters.ts';
import type { Mention } from './claims.ts';
import { literalFormOf } from './loose-json.ts';
import { type Option, readOptions } from './options.ts';
import { isDenied, withoutMarkup } from './prose.ts';
import type { Span } from './sentences.ts';

/** An answer that a question offers. */
export interface Choice {
  /** As the pack spells it, which for a lettered option is the letter or the text. */
  label: string;
  /** The option's letter in upper case, or its number. */
  letter?: string;
  text?: string;
}

/** Letters of scripts that have cases. A letter beside one of these is part of a word, unlike one beside a Chinese character. */
const CASED = String.raw`\p{Lu}\p{Ll}\p{M}`;
/** A letter or a small number that is no part of a word, a name, a unit or a formula. */
const LONE_LETTER = new RegExp(
  String.raw`(?<![${CASED}\p{N}'’°/\\_^-]|\d[ .,]|[${CASED}]\()(?:\p{L}|\d\d?)(?![${CASED}\p{N}'’/_^+#%]|-[${CASED}]|\.[\p{Ll}\d]|,\d{3}| ?=)`,
  'gu',
);
/** Articles, pronouns and prepositions of one letter, which have a capital when they open a sentence. */
const ORDINARY_WORD =
  /^(?:[AEIOАВ]|[Nn]o) (?!(?:is|or|and|because|since|as|seems|ist|est|es|é|è|e|y|et|und|o|ou|oder|и|или) )\p{Ll}/u;
const MAX_LABEL_LENGTH = 2000;

const WORD_SEPARATOR = /(?<=\p{L})[_-](?=[\p{L}\p{N}])/gu;

/** The form in which labels are compared: quotes, and by default case and the kind of word separator, do not count. */
export function labelFormOf(label: string, { scoring }: Question): string {
  const trimmed = label.trim();
  const bare = /^(["'])(.*)\1$/s.exec(trimmed)?.[2] ?? /^\(([a-z])\)$/i.exec(trimmed)?.[1] ?? trimmed;
  const form = /^[[({].*[\])}]$|^(?:True|False|None)$/s.test(bare) ? literalFormOf(bare) : bare;
  if (scoring?.case_sensitive) return form;
  const folded = withoutMarkup(form)
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase()
    .replace(/^none$/, 'null');
  return folded.replace(/\s+/g, ' ').replace(WORD_SEPARATOR, ' ');
}

/** The task's `choices`, else the prompt's lettered options, else the alternatives that its format line quotes. */
export function choicesOf({ prompt = '', choices = [] }: Question): Choice[] {
  const areNumbers = choices.length > 0 && choices.every((label) => /^\d\d?$/.test(label));
  const numbered = areNumbers ? readOptions(prompt, { labels: 'numbers' }) : [];
  if (areNumbers && choices.every((label) => numbered.some((option) => option.label === label))) {
    return choices.map((label) => ({ label, letter: label, text: textOf(numbered, label) }));
  }
  const lettered = readOptions(prompt);
  const options = lettered.length > 1 ? lettered : [];
  if (choices.length === 0) {
    if (options.length > 0) return options.map(({ label }) => ({ label, letter: label, text: textOf(options, label) }));
    const offered = /"answer": ?([^{}\n]{1,500})\}/.exec(prompt.slice(-600))?.[1]?.split(/\||" or "/) ?? [];
    return offered.length > 1 ? offered.map((label) => ({ label: label.replace(/["<>]/g, '').trim() })) : [];
  }
  const letters = choices.map((label) => label.replace(/[()]/g, '').toUpperCase());
  const areLetters = letters.every((letter) => /^\p{Lu}$/u.test(letter) || textOf(options, letter) !== undefined);
  return choices.map((label, place) =>
    areLetters
      ? { label, letter: letters[place], text: textOf(options, letters[place]!) }
      : { label, letter: options.find(({ text }) => text === label)?.label, text: label },
  );
}

function textOf(options: readonly Option[], letter: string): string | undefined {
  return options.find(({ label }) => label === letter)?.text.split('\n', 1)[0];
}

/** The choice that a text is, with nothing else in it. */
export function choiceSpelt(text: string, choices: readonly Choice[], question: Question): Choice | undefined {
  const exact = choices.find(({ label }) => label === text.trim());
  if (exact || text.length > MAX_LABEL_LENGTH) return exact;
  const form = labelFormOf(withoutMarkup(text), question);
  const find = (field: keyof Choice): Choice | undefined =>
    choices.find((choice) => choice[field] !== undefined && labelFormOf(choice[field], question) === form);
  return find('label') ?? find('letter') ?? find('text');
}

/** The places where a text names a choice and does not deny it. Letters are surer than option texts, and come alone. */
export function mentionsIn(written: string, choices: readonly Choice[], question: Question): Mention<Choice>[] {
  const areNumbered = choices[0]?.letter === '1';
  const text = withAsciiForms(
    areNumbered ? written.replace(/[①-⑨]/g, (circled) => circled.normalize('NFKC')) : written,
  );
  const isMeant = (mention: Span): boolean => !isOrdinaryWord(text, mention) && !isDenied(text, mention);
  const byName = mentionsByName(text, choices, question);
  // A letter inside an option's own text, as in "vitamin C", is not another option.
  const byLetter = mentionsByLetter(text, choices).filter(
    (letter) => !byName.some(({ start, end }) => start <= letter.start && letter.end <= end && end - start > 2),
  );
  const letters = byLetter.filter(isMeant).map((letter) => {
    const ownText = byName.find(({ id, start }) => id === letter.id && start >= letter.end && start - letter.end <= 5);
    return ownText ? { ...letter, end: ownText.end } : letter;
  });
  return letters.length > 0 ? letters : byName.filter(isMeant);
}

function isOrdinaryWord(text: string, { start }: Span): boolean {
  const words = text.slice(start, start + 12);
  const opensClause = /(?:^|[.:!?"“])[\s*-]*$/.test(text.slice(Math.max(0, start - 5), start));
  return ORDINARY_WORD.test(words) && (opensClause || /^(?:I|[Nn]o) /.test(words));
}

function mentionsByLetter(text: string, choices: readonly Choice[]): Mention<Choice>[] {
  if (!choices.some(({ letter }) => letter)) return [];
  return [...text.matchAll(LONE_LETTER)].flatMap(({ index: start, 0: letter }) => {
    const choice = choices.find((offered) => offered.letter === letter.toUpperCase());
    if (!choice) return [];
    const mention = { start, end: start + letter.length, value: choice, id: choice.label };
    return isWordOfOneLetter(text, mention) ? [] : [mention];
  });
}

/** A small letter among words is a word or a variable, and a letter without case may be inside a word. */
function isWordOfOneLetter(text: string, { start, end, value: choice }: Mention<Choice>): boolean {
  const [before, letter, after] = [
    text.slice(Math.max(0, start - 7), start),
    text.slice(start, end),
    text.slice(end, end + 3),
  ];
  if (/\p{Lo}/u.test(letter)) return /\p{Lo}/u.test(before.slice(-1) + after.slice(0, 1));
  if (!/\p{Ll}/u.test(letter) || /(?:\(|option )$/i.test(before) || after.startsWith(')')) return false;
  const isOfferedInCapitals = choice.label !== choice.label.toLowerCase();
  return /^ \p{Ll}{2}/u.test(after) || (isOfferedInCapitals && /[a-z]{2}|[$=]/i.test(text));
}

/** A longer name wins over one inside it, so that "not spam" does not also name "spam". */
function mentionsByName(text: string, choices: readonly Choice[], { scoring }: Question): Mention<Choice>[] {
  const fold = (part: string): string =>
    scoring?.case_sensitive
      ? part
      : part
          .replace(/\p{Lu}/gu, (letter) => letter.toLowerCase().slice(0, letter.length))
          .replace(/(?<=\p{L})[_-]/gu, ' ');
  const folded = fold(text);
  const names = choices.map((choice) => ({
    choice,
    name: fold(withAsciiForms(choice.text ?? (choice.letter ? '' : choice.label))).replace(/[.。]$/, ''),
  }));
  const isTaken = new Uint8Array(text.length);
  const mentions: Mention<Choice>[] = [];
  for (const { choice, name } of names.filter(({ name }) => name).sort((a, b) => b.name.length - a.name.length)) {
    for (let start = folded.indexOf(name); start >= 0; start = folded.indexOf(name, start + name.length)) {
      const end = start + name.length;
      const isInsideWord =
        /[\p{Lu}\p{Ll}\p{N}\p{M}-]$|\d[.,]$/u.test(text.slice(Math.max(0, start - 2), start)) ||
        /^(?:[\p{Lu}\p{Ll}\p{N}+#]|[.,]\d)/u.test(text.slice(end, end + 2));
      if (isInsideWord || isTaken[start] || isTaken[end - 1]) continue;
      isTaken.fill(1, start, end);
      mentions.push({ start, end, value: choice, id: choice.label });
    }
  }
  return mentions.sort((a, b) => a.start - b.start);
}

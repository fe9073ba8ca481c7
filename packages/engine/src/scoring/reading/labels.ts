import type { Question } from '../../pack.ts';
import { literalFormOf } from './loose-json.ts';
import { readOptions } from './options.ts';
import { type Span, distinctBy, edgesOf, isDenied, offersAlternative, sentencesIn, withoutMarkup } from './prose.ts';
import { type Statement, lastCorrectionIn } from './statements.ts';

/** An answer that a question offers. */
export interface Choice {
  /** As the pack spells it, which for a lettered option is the letter or the text. */
  label: string;
  letter?: string;
  text?: string;
}

export type Mention = Span & { choice: Choice };

const LETTER =
  /(?<![\p{L}\p{N}'’°/\\_^-]|\d |\p{L}\()(?:[A-Z]|(?<=\(|[Oo]ption )[a-z])(?![\p{L}\p{N}'’/_^+#]|-\p{L}|\.\p{L}| ?=)/gu;
/** "A", "I" and "no" before a word are most often just English. */
const ORDINARY_WORD = /^(?:A|I|[Nn]o) (?!(?:is|or|and|because|since|as|seems)\b)[a-z]/;
const LISTED = /^[\s)(*"',;/&]*(?:and[\s(*"']*)?$/;
const CONCLUSION =
  /\b(?:so|therefore|thus|hence|overall|final(?:ly)?|conclu\w+|best|correct|choose|pick|go with|recommend|classif\w+|leaves)\b/i;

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
  return folded.replace(/\s+/g, ' ').replace(/(?<=\p{L})[_-](?=[\p{L}\p{N}])/gu, ' ');
}

/** The task's `choices`, else the prompt's lettered options, else the alternatives that its format line quotes. */
export function choicesOf(question: Question): Choice[] {
  const { prompt = '', choices = [] } = question;
  const listed = readOptions(prompt).map(({ label, text }) => ({ letter: label, text }));
  const options = listed.length > 1 ? listed : [];
  if (choices.length === 0) {
    if (options.length > 0) return options.map((option) => ({ label: option.letter, ...option }));
    const offered = /"answer": ?([^{}\n]{1,500})\}/.exec(prompt.slice(-600))?.[1]?.split(/\||" or "/) ?? [];
    return offered.length > 1 ? offered.map((label) => ({ label: label.replace(/["<>]/g, '').trim() })) : [];
  }
  const areLetters = choices.every((label) => /^\(?[a-z]\)?$/i.test(label));
  return choices.map((label) => {
    if (!areLetters) return { label, letter: options.find(({ text }) => text === label)?.letter, text: label };
    const letter = label.replace(/[()]/g, '').toUpperCase();
    return { label, letter, text: options.find((option) => option.letter === letter)?.text };
  });
}

/** The choice that a text is, with nothing else in it. */
export function choiceSpelt(text: string, choices: readonly Choice[], question: Question): Choice | undefined {
  const exact = choices.find(({ label }) => label === text.trim());
  if (exact || text.length > 2000) return exact;
  const form = labelFormOf(withoutMarkup(text), question);
  const find = (field: keyof Choice): Choice | undefined =>
    choices.find((choice) => choice[field] !== undefined && labelFormOf(choice[field], question) === form);
  return find('label') ?? find('letter') ?? find('text');
}

/** The choices that a statement gives as its answer. Several are a hedge. */
export function choicesStated({ source, text }: Statement, choices: readonly Choice[], question: Question): Choice[] {
  const spelt = choiceSpelt(text, choices, question);
  if (spelt) return [spelt];
  const named = (part: string): Choice[] => distinctChoices(mentionsIn(part, choices, question));

  if (source !== 'whole') {
    const line = edgesOf(text).split('\n', 1)[0]!;
    const mentions = mentionsIn(line, choices, question);
    if (opensWith(line, mentions[0])) return distinctChoices(runFrom(line, mentions));
    return named(sentencesIn(line)[0] ?? '');
  }

  const edges = edgesOf(text);
  const corrected = edges.slice(lastCorrectionIn(edges));
  const sentences = sentencesIn(named(corrected).length > 0 ? corrected : edges).filter((part) => !part.endsWith('?'));
  const naming = sentences.filter((sentence) => named(sentence).length > 0);
  const all = distinctBy(naming.flatMap(named), ({ label }) => label);
  if (all.length < 2) return all;

  const opening = naming.filter((sentence) => opensWith(sentence, mentionsIn(sentence, choices, question)[0], true));
  const [first, last] = [naming[0]!, naming.at(-1)!];
  if (opening.length === 1 && opening[0] === sentences[0])
    return distinctChoices(runFrom(first, mentionsIn(first, choices, question)));
  if (opening.length === 1 && opening[0] === sentences.at(-1)) return named(last);
  const conclusion = CONCLUSION.exec(last);
  if (conclusion) return named(last).length === 1 ? named(last) : named(last.slice(conclusion.index));
  return opening.length === 0 && first === sentences[0] && !offersAlternative(last.slice(0, 12)) ? named(first) : all;
}

/** The places where a text names a choice and does not deny it. Letters are surer than option texts, and come alone. */
export function mentionsIn(text: string, choices: readonly Choice[], question: Question): Mention[] {
  const byLetter = [...text.matchAll(LETTER)].flatMap(({ index, 0: letter }) => {
    const choice = choices.find((offered) => offered.letter === letter.toUpperCase());
    return choice ? [{ start: index, end: index + 1, choice }] : [];
  });
  const isMeant = (mention: Mention): boolean =>
    !ORDINARY_WORD.test(text.slice(mention.start, mention.start + 12)) && !isDenied(text, mention);
  const letters = byLetter.filter(isMeant);
  return letters.length > 0 ? letters : mentionsByName(text, choices, question).filter(isMeant);
}

/** A longer name wins over one inside it, so that "not spam" does not also name "spam". */
function mentionsByName(text: string, choices: readonly Choice[], { scoring }: Question): Mention[] {
  const fold = (part: string): string =>
    scoring?.case_sensitive
      ? part
      : part.replace(/\p{Lu}/gu, (letter) => letter.toLowerCase()[0]!).replace(/(?<=\p{L})[_-]/gu, ' ');
  const folded = fold(text);
  const names = choices.map((choice) => ({
    choice,
    name: fold(choice.text ?? (choice.letter ? '' : choice.label)).replace(/\.$/, ''),
  }));
  const isTaken = new Uint8Array(text.length);
  const mentions: Mention[] = [];
  for (const { choice, name } of names.filter(({ name }) => name).sort((a, b) => b.name.length - a.name.length)) {
    for (let start = folded.indexOf(name); start >= 0; start = folded.indexOf(name, start + name.length)) {
      const end = start + name.length;
      const isInsideWord =
        /[\p{Lu}\p{Ll}\p{N}-]$|\d[.,]$/u.test(text.slice(Math.max(0, start - 2), start)) ||
        /^(?:[\p{Lu}\p{Ll}\p{N}+#]|[.,]\d)/u.test(text.slice(end, end + 2));
      if (isInsideWord || isTaken[start] || isTaken[end - 1]) continue;
      isTaken.fill(1, start, end);
      mentions.push({ start, end, choice });
    }
  }
  return mentions.sort((a, b) => a.start - b.start);
}

/** Whether a text starts with the mention. `isSetOff` also asks for punctuation after it, as in "B) Lima". */
function opensWith(text: string, mention: Mention | undefined, isSetOff = false): boolean {
  if (!mention || !/^[\s*_`"'([$:-]*(?:(?:option|choice) \(?|\\text\{\(?)?$/i.test(text.slice(0, mention.start)))
    return false;
  return !isSetOff || !/^ \p{L}/u.test(text.slice(mention.end));
}

/** The first mention, and those that are listed with it or offered in its place. */
function runFrom(text: string, mentions: readonly Mention[]): Mention[] {
  const end = mentions.findIndex((mention, at) => {
    const previous = mentions[at - 1];
    if (!previous) return false;
    const between = text.slice(previous.end, mention.start).replace(previous.choice.text ?? '', '');
    return !offersAlternative(between) && !LISTED.test(between.replace(/^\. /, previous.choice.text ? '' : '.'));
  });
  return mentions.slice(0, end < 0 ? undefined : end);
}

function distinctChoices(mentions: readonly Mention[]): Choice[] {
  return [...new Set(mentions.map(({ choice }) => choice))];
}

/** The label in a statement, for a question that offers none to look for. */
export function openLabelIn({ source, text }: Statement): string | null {
  if (source === 'field') return text;
  if (source === 'marked') return withoutMarkup(text);
  const sentences = sentencesIn(text);
  const opensBare =
    /^[^\s]+(?: [^\s]+){0,2}$|^\W{0,2}\p{L}+\W{0,2}, /u.test(sentences[0] ?? '') && !sentences[0]!.endsWith(':');
  const sentence = (source === 'announced' || opensBare ? sentences[0] : sentences.at(-1)) ?? text.trim();
  const emphasised = [...sentence.matchAll(/`([^`]+)`|\*\*([^*]+)\*\*/g)].at(source === 'announced' ? 0 : -1);
  if (
    /\bor\b/.test(sentence) ||
    (emphasised && isDenied(sentence, { start: emphasised.index, end: emphasised.index + emphasised[0].length }))
  ) {
    return withoutMarkup(sentence);
  }
  if (emphasised) return withoutMarkup(emphasised[0]);
  const afterVerb = source === 'whole' && !opensBare ? sentence.replace(/^.* (?:is|are|be):? /, '') : sentence;
  return (
    withoutMarkup(
      /^[[({"']/.test(afterVerb)
        ? afterVerb
        : afterVerb.split(/,? (?:because|since)\b|(?<=^(?:yes|no|true|false)), /i, 1)[0]!,
    ) || null
  );
}

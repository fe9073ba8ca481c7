// Defects that a template leaves behind when a value is missing.
import { type PackStructure, type TaskStructure, memoized } from '../structure/read-tasks.ts';
import type { Excuse, Hit, Rule } from '../structure/rule.ts';
import {
  type Span,
  type Text,
  lineAfter,
  lineBefore,
  sentenceAround,
  sentencesIn,
  spansOf,
  wordsOf,
} from '../structure/text.ts';

/** One letter with a subscript is a sequence, as `{a_n}` is. */
const NAME = String.raw`(?![A-Za-z]_\w\b)[A-Za-z_][\w.]{2,30}`;
/** `${name}`, `{{name}}`, `{name}` and `%(name)s`, unless they are part of a longer expression. */
const NAMED_SLOT = String.raw`(?<![\w\\^_}\]){$/])(?:\$\{${NAME}\}|\{\{ ?${NAME} ?\}\}|\{${NAME}\}|%\(${NAME}\)s)(?![{}])`;
const UNNAMED_SLOT = String.raw`(?<=^|[ "'$])%[sd](?![\w%])|\[object Object\]`;
const PLACEHOLDER = new RegExp(`${NAMED_SLOT}|${UNNAMED_SLOT}`, 'gm');
/** What programs print for a missing value. */
const NOTHING = /\b(?:None|undefined|null|NaN|nan)\b/g;
/** Words that take a name or an amount, so that "undefined" or "null" after them is no adjective. */
const TAKES_VALUE = /(?:\b(?:of|for|in|at|from|costs?|has|buys|dear|hello|hi) |\$)$/;
const CODE = /```|\b(?:def|function|const|import|print|echo|printf|format)[ (].*[(=;"']|\\[a-z]{3}|=>|\bf["']/;
const ABOUT_PROGRAMS =
  /\b(?:python|java\w*|sql|json|code|program\w*|function|returns?|printf?|values?|type|pointer)\b|[=({]/;
const ABOUT_FORM = /answer|repl(?:y|ace)|respon[ds]|format|output|template|placeholder|variable|string|syntax|\bset\b/;
const FIELD = /^([^\n:.?!]{1,30}):(.*)$/;
/** A field that is the task's input, where "None" cannot be a true value as it can for "Allergies". */
const INPUT_FIELD =
  /^\W*(?:question|q|premise|hypothesis|passage|context|text|sentence|review|message|input|article)[ \d]*$/;
const EMPTY_QUOTES = /(?<=^|[a-z:] )(?:""|'')(?=$|[ ?.,])/m;
const FEWEST_WORDS_OF_INPUT = 5;

type Placed = Hit & { span: Span; text: Text };

const PLACEHOLDER_EXCUSES: Excuse<unknown, Placed>[] = [
  { name: 'in code', explains: ({ text }) => hasCode(text) },
  {
    name: 'in a formula',
    explains({ text: { folded }, span }) {
      const [before, rest] = [lineBefore(folded, span.start + 1), lineAfter(folded, span.end)];
      // A dollar sign before a digit or a brace closes no formula.
      return before.split('$').length % 2 === 0 && /\$(?![\d{])/.test(rest);
    },
  },
  {
    name: 'for the reply to fill',
    explains: ({ text: { folded }, span }) =>
      ABOUT_FORM.test(sentenceAround(folded, span).before + folded.slice(span.start, span.end)),
  },
];

const hasCode = memoized(({ plain }: Text) => CODE.test(plain));

export const placeholder: Rule<TaskStructure, Placed> = {
  id: 'schema/placeholder',
  description:
    'A placeholder such as `{premise}` or `%s` was not filled, or was filled with `None`, `undefined` or ' +
    "`[object Object]`. A placeholder is an error if it is a field's whole value.",
  advice: 'Fill it in.',
  find: (structure) => [
    ...placeholdersIn(structure.text).filter(
      ({ span }) => span.start >= structure.ownStart && !isOption(span, structure),
    ),
    ...printedNothings(structure),
  ],
  excuses: PLACEHOLDER_EXCUSES,
  examples: {
    flagged: [
      { expected: 'yes', prompt: 'Premise: {premise}\nIs the dog outdoors?' },
      { expected: 30, prompt: 'A taxi charges %s per km. What do 12 km cost?' },
      { expected: 'yes', prompt: 'Review: [object Object]\nIs it friendly?' },
      { expected: 'yes', prompt: 'Premise: None\nIs the dog outdoors?' },
      { expected: 'Lima', prompt: 'What is the capital of undefined?' },
    ],
    clean: [
      { expected: 7, prompt: 'The sequence ${a_n}$, or ${odd_n}$, starts 1, 3, 5. What comes next?' },
      { expected: 4, prompt: 'How long is the output?\nprint(f"{name}")' },
      { expected: 4, prompt: 'What is 2 + 2? Reply as: {number}' },
      { expected: 'yes', prompt: 'Allergies: None\nMay she take penicillin?' },
      { expected: 'yes', prompt: 'Is the slope of a vertical line undefined? None of the others is.' },
    ],
  },
};

export function unfilledInSystem({ system }: PackStructure): Hit | undefined {
  return placeholdersIn(system).find((hit) => !PLACEHOLDER_EXCUSES.some((excuse) => excuse.explains(hit, undefined)));
}

function placeholdersIn(text: Text): Placed[] {
  const { plain, folded } = text;
  if (!/[{%]|\[o/.test(plain)) return [];
  return spansOf(plain, PLACEHOLDER).map((span) => {
    const isSure =
      fieldFilledBy(span, text) && !ABOUT_FORM.test(folded.slice(Math.max(0, span.start - 200), span.start));
    return { severity: isSure ? 'error' : 'warning', message: 'A placeholder was not filled', span, text };
  });
}

/** `schema/empty-option` reports an option that is nothing else. */
function isOption(span: Span, { text, options }: TaskStructure): boolean {
  return text.plain[span.start] === '[' && options.some(({ end }) => end === span.end);
}

/** The name of the field whose whole value the span is. */
function fieldFilledBy({ start, end }: Span, { folded }: Text): string | undefined {
  const [, name, value] = FIELD.exec(lineBefore(folded, start)) ?? [];
  return /^[ "']*$/.test((value ?? '.') + lineAfter(folded, end)) ? name : undefined;
}

function printedNothings({ pack, text, ownStart, stemEnd }: TaskStructure): Placed[] {
  return spansOf(text.plain, NOTHING)
    .filter((span) => {
      if (span.start < ownStart || span.end > stemEnd) return false;
      const field = fieldFilledBy(span, text);
      if (field !== undefined) return INPUT_FIELD.test(field) || fieldHabitsOf(pack).longest === field;
      const { before, after } = sentenceAround(text.folded, span);
      if (ABOUT_PROGRAMS.test(before + after) || /^ (?:of|hypothes|space|set)|^["'-]/.test(after)) return false;
      return span.text === 'None'
        ? /[a-z] \$?$/.test(before) && !/\b(?:or|is) $/.test(before)
        : TAKES_VALUE.test(before);
    })
    .map((span) => ({ severity: 'warning', message: 'A slot was filled with a missing value', span, text }));
}

export const emptySlot: Rule = {
  id: 'schema/empty-slot',
  description: 'A field or a quotation is empty, where the task needs its content.',
  advice: 'Fill it in, or remove the task.',
  find: (structure) =>
    [emptyPrompt(structure), emptyField(structure), emptyQuotes(structure)].flatMap((hit) => hit ?? []),
  examples: {
    flagged: [
      { expected: 'yes', prompt: 'Sentence 1:\nSentence 2:\nDo they mean the same?' },
      { expected: 'no', prompt: 'Is the phrase "" polite?' },
      {
        expected: 'chat',
        prompt: 'Translate into French:',
        others: [
          ['chien', 'Translate into French: dog'],
          ['lait', 'Translate into French: milk'],
        ],
      },
    ],
    clean: [
      { expected: 'yes', prompt: 'Sentence 1:\nIt rains.\nSentence 2:\nRain falls.\nDo they mean the same?' },
      { expected: 0, prompt: 'How long is the string ""?' },
    ],
  },
};

/** The words that all prompts start and end with. */
const frameOf = memoized(({ sample }: PackStructure): string | undefined => {
  const prompts = [...new Set(sample.map(({ text }) => text.plain))];
  if (prompts.length < 3) return undefined;
  const tokensOf = (prompt: string): string[] => prompt.match(/\w+|\S/g) ?? [];
  let opening = tokensOf(prompts[0]!);
  let closing = opening.toReversed();
  for (const prompt of prompts) {
    if (opening.length + closing.length === 0) return undefined;
    const tokens = tokensOf(prompt);
    opening = sharedStart(opening, tokens);
    closing = sharedStart(closing, tokens.slice(opening.length).reverse());
  }
  return [...opening, ...closing.reverse()].join('');
});

function sharedStart(a: string[], b: string[]): string[] {
  const length = a.findIndex((token, place) => token !== b[place]);
  return length < 0 ? a : a.slice(0, length);
}

function emptyPrompt({ pack, task, text }: TaskStructure): Hit | undefined {
  const frame = frameOf(pack);
  if (!frame || task.history || text.plain.length > 3 * frame.length) return undefined;
  if (text.plain.replace(/\s/g, '') !== frame) return undefined;
  return { severity: 'error', message: 'The prompt holds only the words that all tasks share.' };
}

interface Line extends Span {
  text: string;
  /** Set if the line is a field. */
  name?: string;
  value?: string;
}

function linesOf({ text, ownStart, stemEnd }: TaskStructure): Line[] {
  return spansOf(text.folded.slice(ownStart, stemEnd), /^[^\S\n]*\S.*$/gm).map(({ start, end, text: line }) => {
    const [, name, value] = FIELD.exec(line) ?? [];
    return { start: ownStart + start, end: ownStart + end, text: line, name, value: value?.trim() };
  });
}

/** The fields that most tasks fill on the same line, and the one of them that holds the most words. */
const fieldHabitsOf = memoized(({ sample }: PackStructure): { filled: Set<string>; longest?: string } => {
  const tallies = new Map<string, { lead: number; words: number }>();
  for (const { name, value = '' } of sample.flatMap(linesOf)) {
    if (!name) continue;
    const { lead, words } = tallies.get(name) ?? { lead: 0, words: 0 };
    tallies.set(name, { lead: lead + (value ? 1 : -1), words: words + wordsOf(value).length });
  }
  const usual = [...tallies].filter(([, { lead }]) => lead > 0 && lead >= sample.length / 3);
  const [longest] = usual
    .filter(([, { words }]) => words >= FEWEST_WORDS_OF_INPUT * Math.max(1, sample.length - 1))
    .sort(([, a], [, b]) => b.words - a.words);
  return { filled: new Set(usual.map(([name]) => name)), longest: longest?.[0] };
});

function emptyField(structure: TaskStructure): Hit | undefined {
  const { pack, text } = structure;
  if (!/: *$/m.test(text.plain)) return undefined;
  const { filled } = fieldHabitsOf(pack);
  const lines = linesOf(structure);
  const span = lines.find(({ name, value }, place) => {
    if (!name || value) return false;
    // A value may also start on the next line.
    const next = lines[place + 1];
    const isNextOfItsKind = /\d/.test(name) && next?.name?.replace(/\d+/, '') === name.replace(/\d+/, '');
    if (isNextOfItsKind) return true;
    return filled.has(name) && (!next || filled.has(next.name!) || pack.isTemplate(sentencesIn(next.text)[0] ?? ''));
  });
  return span && { severity: 'error', message: 'A field is empty', span };
}

function emptyQuotes({ text, ownStart }: TaskStructure): Hit | undefined {
  const start = text.plain.slice(ownStart).search(EMPTY_QUOTES) + ownStart;
  if (start < ownStart || hasCode(text) || /empty|string|[=[{]|``/.test(text.folded)) return undefined;
  const span = { start, end: start + 2 };
  return { severity: 'warning', message: 'Quotation marks hold nothing', span };
}

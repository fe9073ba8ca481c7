// Text that is missing from a task, damaged, or left in by mistake.
import { quote } from '@swarph/base';
import { keyText } from '@swarph/engine';
import { type PackStructure, type TaskStructure, lastQuestionIn, memoized, stemOf } from '../structure/read-tasks.ts';
import type { Hit, Rule } from '../structure/rule.ts';
import { type Span, type Text, lineAfter, lineBefore, sentencesIn, spansOf, wordsOf } from '../structure/text.ts';
import { findGarbled } from './garbled-text.ts';

const MATERIAL =
  'passage|text|article|excerpt|paragraph|story|poem|table|figure|diagram|graph|chart|picture|image|map|information';
const NAMED_MATERIAL = new RegExp(
  String.raw`\b(?:according to|based on|refers? to|in|from|of|use|using|read|see) (?:the|this) (?:(?:above|following|accompanying) (?:${MATERIAL})\b|(?:${MATERIAL})(?: (?:above|below|shown)\b|(?= ?[,.?:])))|^the (?:passage|narrator)\b|\bthis chapter\b|(?<![作英中古天论语散])[文图表]中|[原上本]文|如[下右左]?图`,
);
const ABOVE = /\b(?:the|this) (?:[a-z]+ ){1,3}above(?= ?[,.?:]| (?:is|are)\b)|\bthe above (?!is|are)[a-z]+/;
/** A question with less than this before its options holds no passage or table. */
const SHORTEST_WITH_MATERIAL = 200;
const NUMERALS_ONLY = /^(?:(?:[1-9]|I{1,3}|IV|V)\b|only|and|both|[ ,.&])+$/i;
const DANGLING = /(?:\b(?:and|then|but|or|because|if)|,)$/;
const SOLUTION =
  /\[(?:答案|解析|详解|分析|点睛|解答|answer|explanation|solution)\](?= ?[^\s[])|故选|故答案|(?<=^|\s)(?:explanation|solution|rationale|解析|答案) ?: ?(?=[^\s<[{(.])/g;
/** Placeholders for an image in Markdown, HTML, LaTeX and datasets. */
const IMAGE_TAG =
  /!\[[^\]\n]{0,80}\]\(|<img\b|\\includegraphics|[<[](?:image|img|figure|picture|photo)(?:[ _]?\d+|: [^\]>\n]{1,60})?[>\]]/;
const IMAGE = '(?:image|picture|photo(?:graph)?|screenshot|figure|diagram|x-ray|scan)';
const NAMED_IMAGE = new RegExp(
  String.raw`\b(?:attached|accompanying) ${IMAGE}\b|\b${IMAGE} (?:above|below|attached|shown)\b|\b(?:shown in|look at|see) (?:the |this )?${IMAGE}\b|\b(?:see|in|at|${IMAGE}:?) [\w/-]+\.(?:png|jpe?g|gif)\b`,
);
/** A drawing in code or in characters, or a task about markup or files. */
const DRAWN_IN_TEXT =
  /\[asy\]|<svg|\\begin\{(?:tikz|picture)|```|[-+|_*#]{4}|\b(?:html|markdown|latex|file ?names?|command)\b/;
const SHORTEST_DESCRIPTION = 600;
/** Nothing but a question's number, and the names of empty fields. */
const ONLY_HEADINGS = /^(?:(?:question|q|options|choices)\b|[\s\d:.)])*$/i;
const ENGLISH = /\b(?:the|and|he|she|they|with|each)\b/i;
const ASKS_INDIRECTLY =
  /_|\.\.\.|\b(?:what|which|how|whether|work out|tell|give|state|express|estimate|choose|select|write)\b/;

export const missingMaterial: Rule = {
  id: 'schema/missing-material',
  description: 'Warning. The prompt refers to a passage, a table or an image that is not there.',
  advice: 'Add it, or remove the task.',
  find(structure) {
    // A task that brings images has what it speaks of.
    if (structure.task.images?.length || structure.task.history) return [];
    return [missingImage(structure) ?? missingText(structure) ?? []].flat();
  },
  examples: {
    flagged: [
      { expected: 77, prompt: 'According to the table above, how many crates were sold?' },
      { expected: 2, prompt: 'What is the degree of the polynomial above?' },
      { expected: 40, prompt: 'Two lines cross. <image 1> What is angle x?' },
      { expected: 'gout', prompt: 'A man has a sore toe. Look at the attached photo. What is the diagnosis?' },
      { expected: 'B', prompt: 'Which statements are true?\nA. 1 only\nB. 1 and 2\nC. 2 and 3' },
    ],
    clean: [
      { expected: 77, prompt: 'May: 70\nJune: 7\nAccording to the table above, how many crates were sold?' },
      { expected: 4, prompt: 'In the text, "one two three four", how many words?' },
      { expected: 'alt', prompt: 'Which attribute describes an <img> in HTML?' },
    ],
  },
};

function lacking(found: RegExpExecArray | null, message: string): Hit | undefined {
  if (!found) return undefined;
  return { severity: 'warning', message, span: { start: found.index, end: found.index + found[0].length } };
}

function missingImage({ text: { folded }, stemEnd }: TaskStructure): Hit | undefined {
  // A long prompt may describe its image, or quote a text that had one.
  const found =
    stemEnd < SHORTEST_DESCRIPTION ? (IMAGE_TAG.exec(folded) ?? NAMED_IMAGE.exec(folded)) : IMAGE_TAG.exec(folded);
  return found && !DRAWN_IN_TEXT.test(folded)
    ? lacking(found, 'The prompt names an image, and the task has none')
    : undefined;
}

function missingText({ pack, text, options, stemEnd }: TaskStructure): Hit | undefined {
  if (stemEnd > SHORTEST_WITH_MATERIAL || pack.system.plain.length > 2 * SHORTEST_WITH_MATERIAL) return undefined;
  const stem = text.folded.slice(0, stemEnd).trimEnd();
  const namesStatements =
    options.length > 2 &&
    options.every((option) => NUMERALS_ONLY.test(option.text)) &&
    options.some((option) => /and|only/.test(option.text));
  const hasStatements = /\b(?:\d|ii)\b|\n.*\n|:./.test(stem);
  if (namesStatements && !hasStatements && /statements|following|these/.test(stem)) {
    return { severity: 'warning', message: 'The options name numbered statements, and the prompt has none.' };
  }
  const found = NAMED_MATERIAL.exec(stem) ?? ABOVE.exec(stem);
  // Material takes a sentence, a line or a quotation of its own, and a Chinese character says as much as a word.
  if (!found || sentencesIn(stem).length > 1 || /["$:].{12}/.test(stem) || wordsOf(stem).length > 40) return undefined;
  return lacking(found, 'The question refers to something that the prompt lacks');
}

/** What nearly all of the pack's questions do. */
const habitsOf = memoized(({ sample }: PackStructure) => {
  const stems = sample.map(stemOf);
  const nearlyAll = (pattern: RegExp): boolean =>
    stems.filter((stem) => pattern.test(stem)).length >= Math.max(2, 0.95 * stems.length - 1);
  return {
    endsInStop: nearlyAll(/[.?!]["')]?$/),
    hasQuestionMark: nearlyAll(/\?/),
    lacksQuestion: nearlyAll(ONLY_HEADINGS),
  };
});

function asks({ text, ownStart, stemEnd }: TaskStructure): boolean {
  return lastQuestionIn(text.folded, { start: ownStart, end: stemEnd }) !== undefined;
}

function endOfStem({ stemEnd }: TaskStructure): Span {
  return { start: stemEnd, end: stemEnd };
}

export const cutOff: Rule = {
  id: 'schema/cut-off',
  description: 'The question stops in the middle. It is an error if a number that it needs is missing.',
  advice: 'Restore the rest from the source.',
  find(structure) {
    const stem = stemOf(structure);
    if (structure.options.length > 0 || !/[a-z,]$/.test(stem.slice(-1))) return [];
    const { endsInStop } = habitsOf(structure.pack);
    const dangles = typeof structure.task.expected === 'number' && DANGLING.test(stem);
    if (!(endsInStop || dangles) || wordsOf(stem.toLowerCase()).length < 4 || asks(structure)) return [];
    const severity = endsInStop && dangles ? 'error' : 'warning';
    return [{ severity, message: 'The prompt stops before it asks anything', span: endOfStem(structure) }];
  },
  examples: {
    flagged: [{ expected: 40, prompt: 'A baker has 96 rolls. He sells a third, and then' }],
    clean: [{ expected: 64, prompt: 'A baker has 96 rolls. He sells a third, and is left with' }],
  },
};

const SUMS: [number, string][] = [
  [5, 'Ann has 2 pens and buys 3. How many has she now?'],
  [8, 'Bo has 2 bags of 4 pears. How many pears is that?'],
];

export const noQuestion: Rule = {
  id: 'schema/no-question',
  description: "Warning. The task asks nothing, though the pack's other tasks do.",
  advice: 'Restore the question from the source.',
  find(structure) {
    const { pack, task, text, keyed, stemEnd } = structure;
    if (task.history) return [];
    const stem = stemOf(structure);
    if (keyed && stem.length < 30 && ONLY_HEADINGS.test(stem) && !text.plain.includes('?', keyed.end)) {
      // Where all tasks are like this, the question is in `system`.
      return habitsOf(pack).lacksQuestion
        ? []
        : [{ severity: 'warning', message: 'There are options, and no question.' }];
    }
    // Options may complete a statement, and an order in another language would not be recognised.
    const isStatement = !keyed && /[.!]$/.test(stem.slice(-1)) && !text.plain.includes('?') && ENGLISH.test(stem);
    if (!isStatement || !habitsOf(pack).hasQuestionMark) return [];
    // A blank, or a word that asks in mid-sentence, makes a question too.
    if (asks(structure) || ASKS_INDIRECTLY.test(text.folded.slice(0, stemEnd))) return [];
    return [{ severity: 'warning', message: 'The prompt asks nothing', span: endOfStem(structure) }];
  },
  examples: {
    flagged: [
      { expected: 64, prompt: 'A baker has 96 rolls. He sells a third of them.', others: SUMS },
      { expected: 'A', prompt: 'Question:\nA. tin\nB. salt' },
    ],
    clean: [{ expected: 64, prompt: 'A baker has 96 rolls and sells a third. Work out the rest.', others: SUMS }],
  },
};

export const garbledText: Rule = {
  id: 'schema/garbled-text',
  description:
    'Text was read in the wrong encoding, as in `cafÃ©`. It is an error in a key. `--fix` restores what it can.',
  advice: 'Read the source again as UTF-8. Or validate again with --fix, which restores what it can.',
  find({ task, text, index }) {
    const key = keyText(task);
    if (findGarbled(key) < 0 || task.prompt.includes(key)) return [garbledIn(text) ?? []].flat();
    const source = { text, path: ['tasks', index, 'expected'] };
    return [{ severity: 'error', message: `The key ${quote(key)} is garbled.`, source }];
  },
  examples: {
    flagged: [
      { expected: 77, prompt: 'The cafÃ© sells 7 boxes of 11 buns. How many buns is that?' },
      { expected: 4, prompt: 'How many letters has caf\ufffd?' },
      { expected: 'BogotÃ¡', prompt: 'What is the capital of Colombia?' },
    ],
    clean: [
      { expected: 'Brasil', prompt: 'Onde fica SÃO PAULO?' },
      { expected: 'oui', prompt: 'Dit-on « café\u00a0» ici ?' },
    ],
  },
};

export function garbledIn({ original }: Text): Hit | undefined {
  const start = findGarbled(original);
  if (start < 0) return undefined;
  const message = `Some characters are garbled: ${quote(original.slice(Math.max(0, start - 20), start + 20))}`;
  return { severity: 'warning', message };
}

/** The leak gate reports a solution that gives the key. This one may belong to another question, or contradict the key. */
export const solutionLeftIn: Rule<TaskStructure, Hit & { span: Span }> = {
  id: 'schema/solution-left-in',
  description: 'Warning. Part of a solution is in the prompt.',
  advice: 'Take it out of the prompt.',
  find({ text, options, ownStart }) {
    if (options.length === 0) return [];
    // Before the options, a solution in English may be what the task asks about.
    return spansOf(text.folded, SOLUTION)
      .filter(({ start, text: words }) => start >= (/[a-z]/.test(words) ? options[0]!.start : ownStart))
      .map((span) => ({ severity: 'warning', message: 'Part of a solution is in the prompt', span }));
  },
  excuses: [
    {
      name: 'part of the template',
      explains: ({ span: { start } }, { pack, text: { folded } }) =>
        pack.isTemplate(lineBefore(folded, start) + lineAfter(folded, start)),
    },
  ],
  examples: {
    flagged: [{ expected: 'A', prompt: 'Which is a metal?\nA. tin\nB. salt\nExplanation: it conducts.' }],
    clean: [
      {
        expected: 'A',
        prompt: 'Which is a metal?\nA. tin\nB. salt\nExplanation: give one line.',
        others: [['B', 'Which is a gas?\nA. tin\nB. neon\nExplanation: give one line.']],
      },
    ],
  },
};

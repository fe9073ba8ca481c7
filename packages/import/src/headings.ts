import { CELL_TYPES, type CellType, TYPE_NAMES } from './cell-types.ts';
import type { ImportOptions } from './options.ts';
import { type Cell, letterOf, textOf } from './table.ts';

/** The part of a task that one column can hold. */
export type Role =
  | 'prompt'
  | 'expected'
  | 'accept'
  | 'reject'
  | 'context'
  | 'id'
  | 'type'
  | 'weight'
  | 'class'
  | 'group'
  | 'choices'
  | 'system'
  | 'waiver'
  | 'mustPass';

const split = (list: string): string[] => list.split(/,\s+/);

/** Each cell maps options to 1 if right and 0 if wrong, as in BIG-bench and TruthfulQA. */
export const SCORED_OPTION_HEADINGS: readonly string[] = split('target scores, mc1 targets');
/** The keys under these come from a fixed set. */
export const LABEL_HEADINGS: readonly string[] = split(
  'label, gold label, label text, label name, intent, sentiment, category, class',
);
/** Each row has several labels, and all of them are wanted. */
export const SET_HEADINGS: readonly string[] = split('labels, intents, tags, categories');
/** Each row has several answers, and any of them will do. */
export const ACCEPT_HEADINGS: readonly string[] = split(`correct answers, accepted answers, acceptable answers,
  possible answers, golden answers, alternative answers, other answers, answer aliases, aliases, accept`);
/** These hold the topic as often as the key. */
export const TOPIC_HEADINGS: readonly string[] = split('category, class, tags, categories');
/** These do not say that the column is a whole question. */
export const PLAIN_TEXT_HEADINGS: readonly string[] = split('text, input, sentence, utterance, message, review');

/** The headings of a key, in tiers. A higher tier wins, and two columns of one tier are rivals. */
export const KEY_TIERS: readonly (readonly string[])[] = [
  SCORED_OPTION_HEADINGS,
  split(`expected, expected answer, expected output, expected value, expected result, expected response,
    expected label, correct answer, right answer, best answer, final answer, gold answer, reference answer,
    answer key, ground truth, gold label, correct option, label text, label name`),
  split(`answer, answers, gold, target, targets, ideal, label, labels, antwort, réponse, respuesta, resposta, risposta,
    antwoord, ответ, 答案, 回答`),
  ACCEPT_HEADINGS,
  split('correct, answer text, answer index, answer idx, answers spans, intent, intents, sentiment'),
  split('solution, lösung, output, response, completion, result, key'),
  TOPIC_HEADINGS,
];

/** The usual headings of each role, the likeliest first. A column serves the first role that claims it. */
export const HEADINGS: Record<Role, readonly string[]> = {
  prompt: [
    ...split(`question stem, prompt, question, prompts, questions, prompt text, question text, instruction, problem,
      query, messages`),
    ...PLAIN_TEXT_HEADINGS,
    ...split('inputs, stem, goal, ctx, q, frage, pregunta, pergunta, domanda, vraag, вопрос, 问题, 質問'),
  ],
  expected: KEY_TIERS.flat(),
  accept: ACCEPT_HEADINGS,
  reject: split('incorrect answers, wrong answers, rejected answers, reject'),
  context: split('context, passage, paragraph, document, article, story, body, premise, scenario, text, input'),
  id: split('id, task id, question id, item id, qid, uid'),
  type: split('type, task type'),
  weight: split('weight, weights, gewicht, poids, peso'),
  class: split('class, category, topic, subject, question type, kategorie, catégorie, categoría'),
  group: split('meta group'),
  choices: split('choices, options, answer choices, answer options, question choices, endings, candidates'),
  system: split('system, system prompt'),
  waiver: split('allow leak'),
  mustPass: split('must pass'),
};

const REMARK_IN_BRACKETS = /(?<=\S)\s?[([][^()[\]]*[)\]]\W*$/;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu}\p{Ll}|ID$|[A-J]$)/gu;
/** No heading is longer, and a cell that is need not be looked at. */
const LONGEST_HEADING = 200;

/** `Expected_Answer:`, `expectedAnswer` and `EXPECTED ANSWER` are all `expected answer`. */
export function wordsIn(heading: string): string {
  const spaced = heading.slice(0, LONGEST_HEADING).normalize('NFKC').replace(CAMEL_HUMP, ' ');
  return (spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(' ');
}

/** The place of a heading among some names, or -1. `Answer (kg)` is an answer, and `row.question` a question. */
function rankAmong(names: readonly string[], heading: string): number {
  const short = heading.slice(0, LONGEST_HEADING).normalize('NFKC');
  const forms = [short, short.replace(REMARK_IN_BRACKETS, ''), short.replace(/^(row|meta|metadata|vars)\./, '')];
  const own = forms.map(wordsIn);
  return names.findIndex((name) => own.includes(name));
}

export function isAmong(names: readonly string[], heading: string): boolean {
  return rankAmong(names, heading) >= 0;
}

/** The columns with the likeliest of the names. More than one means that the heading is repeated. */
export function findUsual(headings: readonly string[], names: readonly string[], taken: readonly number[]): number[] {
  const ranks = headings.map((heading, index) => (!heading || taken.includes(index) ? -1 : rankAmong(names, heading)));
  const best = ranks.reduce((lowest, rank) => (rank < 0 ? lowest : Math.min(lowest, rank)), Infinity);
  return indexesWhere(ranks, (rank) => rank === best);
}

/** The columns that the user means by a heading, as typed or loosely. */
export function findByHeading(headings: readonly string[], wanted: string): number[] {
  const exact = indexesWhere(headings, (heading) => heading === wanted.trim());
  const words = wordsIn(wanted);
  return exact.length > 0 || !words ? exact : indexesWhere(headings, (heading) => wordsIn(heading) === words);
}

export function findByLetter(headings: readonly string[], letter: string): number[] {
  return indexesWhere(headings, (_, index) => letterOf(index) === letter.trim().toUpperCase());
}

/** Whether these cells name a column for the prompt and one for the key, or are those of promptfoo's tests. */
export function isHeader(cells: readonly Cell[], { promptColumn, expectedColumn, template }: ImportOptions): boolean {
  const headings = cells.map(textOf);
  const find = (role: Role, wanted: string | undefined, taken: number[]): number[] => {
    const named = wanted === undefined ? [] : findByHeading(headings, wanted);
    return named.length > 0 ? named : findUsual(headings, HEADINGS[role], taken);
  };
  const prompts = find('prompt', promptColumn ?? template?.match(/\{([^{}]+)\}/)?.[1], []);
  const areTests = headings.some((heading) => holdsAssertions(heading) || heading === 'vars');
  return areTests || (prompts.length > 0 && find('expected', expectedColumn, prompts).length > 0);
}

/** Whether promptfoo keeps a test's assertions under this heading. */
export function holdsAssertions(heading: string): boolean {
  return heading === 'assert' || /^__expected\d*$/i.test(heading);
}

/** The task type that a cell of a "type" column means. */
export function parseTypeName(text: string): CellType | undefined {
  const words = wordsIn(text);
  return CELL_TYPES.find((type) => TYPE_NAMES[type].test(words));
}

export function indexesWhere<Item>(items: readonly Item[], matches: (item: Item, index: number) => boolean): number[] {
  return items.flatMap((item, index) => (matches(item, index) ? [index] : []));
}

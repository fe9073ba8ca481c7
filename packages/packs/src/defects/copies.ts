import { hashOf, quote } from '@swarph/base';
import { type Task, imageKeyOf, keyText, questionTextOf, rightReply, scoreReply, turnText } from '@swarph/engine';
import { type PackStructure, type TaskStructure, memoized } from '../structure/read-tasks.ts';
import type { Hit, Rule } from '../structure/rule.ts';
import { originalOf } from '../structure/text.ts';

/** A mark on its own or in quotes is what a task asks about. French puts a space before a closing one. */
const SYMBOL = /(?<=["'`(])[.,;:?!"'`](?=["'`)](?:[\s.,?]|$))(?<=(?:^|\s)..)|(?<= )(?![?!:.]$)[.,;:?!"'`](?=[\s.,?]|$)/;
/** Spaces, quotation marks and the punctuation of prose. Signs, and stops within numbers, change a question. */
const LAYOUT = /（\s*）|\( +\)(?! [<>()[\]{}])|\s+|["'“”‘’`、，。；：？！]|[.,;:?!](?!\d)/;
const SYMBOL_OR_LAYOUT = new RegExp(`(${SYMBOL.source})|${LAYOUT.source}`, 'gm');
/** "12.", "(3)", "Q7:" or "Question 4 of 20", at the start of a prompt. */
const QUESTION_NUMBER =
  /^\s*(?:(?:q|question|problem|exercise|item|task|no\.|frage|aufgabe|pregunta|вопрос|問|#) ?#?\d+(?: of \d+)?[.:)]?|第\d+题|[([]?\d{1,4}[.)\]、．](?!\d)(?! ?[-+*/=]))/i;
/** In a larger share of tasks, pairs that differ in little but their keys are the pack's design. */
const RARE = 0.02;
const SHORTEST_QUESTION = 10;

type Copy = Hit & { isConflict: boolean };

const METAL = 'Which is a metal?';

export const nearCopy: Rule = {
  id: 'schema/near-copy',
  description:
    "Warning. Two tasks differ only in spaces, case, punctuation, the question's number or the order of their options.",
  advice: 'Remove one. If both are meant, give them one meta.group.',
  find: (structure) =>
    copiesIn(structure.pack)
      .get(structure)
      ?.filter(({ isConflict }) => !isConflict) ?? [],
  examples: {
    flagged: [
      { expected: 'B', prompt: `${METAL}\nA. salt\nB. tin`, others: [['A', `${METAL}\nA. tin\nB. salt`]] },
      { expected: 42, prompt: 'Q9. What is 6 times 7?', others: [[42, 'Q2. What is 6 times 7?']] },
      { expected: 'yes', prompt: 'Is “it’s” a word?', others: [['yes', `Is "it's" a word?`]] },
      { expected: 'oui', prompt: 'Est-ce un chat ?', others: [['oui', 'est-ce un chat?']] },
    ],
    clean: [
      { expected: 'yes', prompt: 'Is the key ; on the home row?', others: [['yes', "Is the key ' on the home row?"]] },
      { expected: 'yes', prompt: 'Is "," punctuation?', others: [['yes', 'Is "." punctuation?']] },
    ],
  },
};

export const conflictingCopy: Rule = {
  id: 'schema/conflicting-copy',
  description:
    'Such a pair has different right answers. It is an error unless the small difference could explain that.',
  advice: 'Correct a key, or make the prompts differ.',
  find: (structure) =>
    copiesIn(structure.pack)
      .get(structure)
      ?.filter(({ isConflict }) => isConflict) ?? [],
  examples: {
    flagged: [
      { expected: 'A', prompt: `${METAL}\nA. salt\nB. tin`, others: [['A', `${METAL}\nA. tin\nB. salt`]] },
      { expected: 'no', prompt: 'Is “it’s” a word?', others: [['yes', `Is "it's" a word?`]] },
      { expected: 'A', prompt: `${METAL}\nA. A and B\nB. tin`, others: [['A', `${METAL}\nA. tin\nB. A and B`]] },
    ],
    clean: [{ expected: 'A', prompt: `${METAL}\nA. lead\nB. neon`, others: [['A', `${METAL}\nA. tin\nB. salt`]] }],
  },
};

/** Equal for tasks that differ only in case, spacing, punctuation and the order of their options. */
function looseFormOf(structure: TaskStructure): string {
  return mapKeyFor(formOf(structure, loosely) + (imageKeyOf(structure.task) ?? ''));
}

/** V8 hashes a very long string by its length alone, which would make a map of long prompts quadratic. */
export function mapKeyFor(text: string): string {
  return text.length < 16_000 ? text : hashOf(text);
}

function loosely(text: string): string {
  return text
    .replace(SYMBOL_OR_LAYOUT, '$1')
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .toLowerCase();
}

/** Keeps all that could change an answer: case, punctuation, lines, indentation and the spaces between words. */
function strictly(text: string): string {
  return text
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/(?<=\S)[^\S\n]+(\n?)/g, (_, lineEnd: string) => lineEnd || ' ')
    .trim()
    .replace(/\.$/, '');
}

function formOf({ task, text, options, keyed }: TaskStructure, spell: (text: string) => string): string {
  // With other tools or another schema, the same words are another question.
  const offered = [task.tools, task.response_schema].flatMap((each) => (each ? JSON.stringify(each) : []));
  const turns = [...offered, ...(task.history ?? []).map(turnText)];
  if (!keyed) return spell([...turns, unnumbered(task.prompt)].join('\n'));
  const around = [
    unnumbered(originalOf(text, { start: 0, end: options[0]!.start })),
    originalOf(text, { start: options.at(-1)!.end, end: text.plain.length }),
  ];
  return [...[...turns, ...around].map(spell), ...options.map((option) => spell(option.text)).sort()].join('\0');
}

/** A prompt that is little more than its number is told apart by it. */
function unnumbered(prompt: string): string {
  const rest = prompt.replace(QUESTION_NUMBER, '');
  return rest.trim().length < SHORTEST_QUESTION ? prompt : rest;
}

/** Whether one reply may be right on both. It asks the engine, so that this means here what it means in a run. */
export function mayAgree(a: Task, b: Task): boolean {
  if (a.type !== b.type) return false;
  const [ofA, ofB] = [rightReply(a), rightReply(b)];
  if (ofA === undefined || ofB === undefined || keyText(a) === keyText(b)) return true;
  return scoreReply(a, ofB).correct !== false || scoreReply(b, ofA).correct !== false;
}

/** The right answer of a task with options, by its text, which stays the same in any order. */
function keyedTextOf({ keyed }: TaskStructure): string | undefined {
  return keyed && loosely(keyed.text);
}

/** A hit on each task that nearly repeats an earlier one. Exact copies are found when a pack is loaded. */
const copiesIn = memoized(({ tasks }: PackStructure): Map<TaskStructure, Copy[]> => {
  const firstWith = new Map<string, TaskStructure>();
  const exact = new Set<string>();
  const hits: [TaskStructure, Copy[]][] = [];
  const unsure: typeof hits = [];
  for (const task of tasks) {
    const form = looseFormOf(task);
    const first = firstWith.get(form);
    if (!first) {
      firstWith.set(form, task);
      continue;
    }
    const question = mapKeyFor(questionTextOf(task.task));
    if (questionTextOf(first.task) === questionTextOf(task.task) || exact.has(question)) continue;
    exact.add(question);
    const hit = compare(first, task);
    if (hit) (hit.isConflict && hit.severity === 'warning' ? unsure : hits).push([task, [hit]]);
  }
  return new Map(unsure.length <= Math.max(2, RARE * tasks.length) ? [...hits, ...unsure] : hits);
});

function compare(first: TaskStructure, second: TaskStructure): Copy | undefined {
  const isReordered = first.options.some(
    ({ text }, place) => loosely(text) !== loosely(second.options[place]?.text ?? text),
  );
  const [ownNumber, otherNumber] = [first, second].map(({ task }) => QUESTION_NUMBER.exec(task.prompt)?.[0].trim());
  const inText = ownNumber === otherNumber ? 'spaces, case or punctuation' : 'its number';
  const difference = isReordered ? 'the order of its options' : inText;
  const copy = `The prompt is that of task ${quote(first.task.id)} but for ${difference}`;
  const agrees =
    first.keyed && second.keyed ? keyedTextOf(first) === keyedTextOf(second) : mayAgree(first.task, second.task);
  if (agrees) {
    const { group } = second.task.meta ?? {};
    if (group !== undefined && group === first.task.meta?.group) return undefined;
    return { isConflict: false, severity: 'warning', message: `${copy}.` };
  }
  const [here, there] = [second, first].map(({ keyed, task }) => quote(keyed?.text ?? task.expected));
  // An option that names others by letter or place means something else in another order.
  const namesOthers =
    isReordered && [first, second].some(({ keyed }) => /\b[A-J]\b.*\b[A-J]\b|above/.test(keyed!.text));
  // A number may point into a passage that both tasks share, as in a text with numbered gaps.
  const isSure = !namesOthers && ownNumber === otherNumber && formOf(first, strictly) === formOf(second, strictly);
  const severity = isSure ? 'error' : 'warning';
  return {
    isConflict: true,
    severity,
    message: `${copy}, yet the key is ${here} here and ${there} there.`,
  };
}

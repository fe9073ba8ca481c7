import { hashOf, quote } from '@swarph/base';
import { type Task, questionTextOf, rightReply, scoreReply } from '@swarph/engine';
import type { Hit } from '../structure/hit.ts';
import type { TaskStructure } from '../structure/read-tasks.ts';
import { originalOf } from '../structure/text.ts';

/** Spaces, quotation marks and the punctuation of prose. Signs, and stops within numbers, change a question. */
const LAYOUT = /（\s*）|\( +\)|[\s"'“”‘’`、，。；：？！]+|[.,;:?!](?!\d)/g;
/** In a larger share of tasks, pairs that differ in little but their keys are the pack's design. */
const RARE = 0.02;

/** Equal for tasks that differ only in case, spacing, punctuation and the order of their options. */
function looseFormOf(structure: TaskStructure): string {
  return mapKeyFor(formOf(structure, loosely));
}

/** V8 hashes a very long string by its length alone, which would make a map of long prompts quadratic. */
export function mapKeyFor(text: string): string {
  return text.length < 16_000 ? text : hashOf(text);
}

function loosely(text: string): string {
  return text
    .replace(LAYOUT, '')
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
  const turns = task.history?.map(({ content }) => content) ?? [];
  if (!keyed) return spell([...turns, task.prompt].join('\n'));
  const around = [
    originalOf(text, { start: 0, end: options[0]!.start }),
    originalOf(text, { start: options.at(-1)!.end, end: text.plain.length }),
  ];
  return [...[...turns, ...around].map(spell), ...options.map((option) => spell(option.text)).sort()].join('\0');
}

/** Whether one reply may be right on both. It asks the engine, so that this means here what it means in a run. */
export function mayAgree(a: Task, b: Task): boolean {
  if (a.type !== b.type) return false;
  return scoreReply(a, rightReply(b)).correct !== false || scoreReply(b, rightReply(a)).correct !== false;
}

/** The right answer of a task with options, by its text, which stays the same in any order. */
function keyedTextOf({ keyed }: TaskStructure): string | undefined {
  return keyed && loosely(keyed.text);
}

/** A hit on each task that nearly repeats an earlier one. Exact copies are found when a pack is loaded. */
export function findNearCopies(tasks: readonly TaskStructure[]): [TaskStructure, Hit][] {
  const firstWith = new Map<string, TaskStructure>();
  const exact = new Set<string>();
  const hits: [TaskStructure, Hit][] = [];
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
    if (hit) (hit.rule === 'schema/conflicting-copy' && hit.severity === 'warning' ? unsure : hits).push([task, hit]);
  }
  return unsure.length <= Math.max(2, RARE * tasks.length) ? [...hits, ...unsure] : hits;
}

function compare(first: TaskStructure, second: TaskStructure): Hit | undefined {
  const isReordered = first.options.some(
    ({ text }, place) => loosely(text) !== loosely(second.options[place]?.text ?? text),
  );
  const difference = isReordered ? 'the order of its options' : 'spaces, case or punctuation';
  const copy = `The prompt is that of task ${quote(first.task.id)} but for ${difference}`;
  const agrees =
    first.keyed && second.keyed ? keyedTextOf(first) === keyedTextOf(second) : mayAgree(first.task, second.task);
  if (agrees) {
    const { group } = second.task.meta ?? {};
    if (group !== undefined && group === first.task.meta?.group) return undefined;
    return { rule: 'schema/near-copy', severity: 'warning', message: `${copy}.` };
  }
  const [here, there] = [second, first].map(({ keyed, task }) => quote(keyed?.text ?? task.expected));
  // An option that names others by letter or place means something else in another order.
  const namesOthers =
    isReordered && [first, second].some(({ keyed }) => /\b[A-J]\b.*\b[A-J]\b|above/.test(keyed!.text));
  const severity = !namesOthers && formOf(first, strictly) === formOf(second, strictly) ? 'error' : 'warning';
  return {
    rule: 'schema/conflicting-copy',
    severity,
    message: `${copy}, yet the key is ${here} here and ${there} there.`,
  };
}

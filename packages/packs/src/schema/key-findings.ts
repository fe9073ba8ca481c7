import { counted, listSome, quote } from '@swarph/base';
import {
  type KeyOfType,
  type Member,
  type Task,
  type TaskType,
  acceptedKeysOf,
  needsJudge,
  rightReply,
  scoreReply,
} from '@swarph/engine';
import type { PackFinding, JsonPath } from '../finding.ts';
import { repeatedIndexes } from './repeated-indexes.ts';

/** `path` leads from the task to the answer in `expected`, which is the key or one of `accept`. */
type KeyCheck<Type extends TaskType> = (key: KeyOfType<Type>, path: JsonPath) => PackFinding[];

const KEY_CHECKS: { [Type in TaskType]: KeyCheck<Type> } = {
  numeric: () => [],
  // Other names of the right choice may be accepted, so only the key must be a choice.
  categorical: (key, path) => (path[0] === 'expected' ? notAChoice(key, key.expected, path) : []),
  ranking: ({ expected }, path) => repeatedItem('ranking', expected, path),
  text: rejectedAnswer,
  expression: () => [],
  set: (key, path) => [
    ...repeatedItem('set', key.expected, path),
    ...key.expected.flatMap((member, place) => notAChoice(key, String(member), [...path, place])),
  ],
  json: () => [],
};

/** A field that only some types read. A lost `choices` changes no score, so it only warns. */
const TYPED_FIELDS: { field: string; types: TaskType[]; severity: PackFinding['severity'] }[] = [
  { field: 'choices', types: ['categorical', 'set'], severity: 'warning' },
  { field: 'decimals', types: ['numeric'], severity: 'error' },
  { field: 'tolerance', types: ['numeric'], severity: 'error' },
  { field: 'reject', types: ['text'], severity: 'error' },
];

/** What is wrong with one task's key, and with the fields that go with it. */
export function keyFindings(task: Task, index: number): PackFinding[] {
  const findings = [
    ...checkKey(task.type, task, ['expected']),
    ...acceptedKeysOf(task).flatMap((key, place) => checkKey(key.type, key, ['accept', place])),
    ...strayFields(task),
  ];
  return findings.map((finding) => ({ ...finding, path: ['tasks', index, ...finding.path] }));
}

function checkKey<Type extends TaskType>(type: Type, key: KeyOfType<Type>, path: JsonPath): PackFinding[] {
  return KEY_CHECKS[type](key, path);
}

function strayFields(task: Task): PackFinding[] {
  const strays = TYPED_FIELDS.filter(({ field, types }) => field in task && !types.includes(task.type));
  return strays.map(({ field, types, severity }) => ({
    rule: severity === 'error' ? 'schema/wrong-value' : 'schema/unknown-field',
    severity,
    message: `"${field}" has no effect on a task of type ${task.type}.`,
    advice: `Remove it, or make the task ${types.join(' or ')}.`,
    path: [field],
  }));
}

/** Asks the engine, so that "the same label" means here what it means in a run. */
function notAChoice(
  { choices, scoring }: KeyOfType<'categorical' | 'set'>,
  label: string,
  path: JsonPath,
): PackFinding[] {
  if (!choices || choices.includes(label)) return [];
  const key = { type: 'categorical', expected: label, scoring } as const;
  if (choices.some((choice) => scoreReply(key, rightReply({ ...key, expected: choice })).correct)) return [];
  const message = `The key ${quote(label)} is not among its "choices".`;
  return [{ rule: 'schema/not-a-choice', severity: 'error', message, advice: 'Correct it, or add it.', path }];
}

function repeatedItem(noun: string, members: readonly Member[], path: JsonPath): PackFinding[] {
  const [place] = repeatedIndexes(members.map(String));
  if (place === undefined) return [];
  const message = `The ${noun} lists ${quote(members[place])} twice.`;
  return [
    { rule: 'schema/expected', severity: 'error', message, advice: 'List each item once.', path: [...path, place] },
  ];
}

function rejectedAnswer({ expected, reject, scoring }: KeyOfType<'text'>, path: JsonPath): PackFinding[] {
  const spellingOf = (text: string): string => (scoring?.case_sensitive ? text.trim() : text.trim().toLowerCase());
  if (!reject?.some((wrong) => spellingOf(wrong) === spellingOf(expected))) return [];
  const message = `The answer ${quote(expected)} is given as right, and is also in "reject".`;
  return [{ rule: 'schema/right-and-rejected', severity: 'error', message, advice: 'Remove it from one.', path }];
}

/** One finding for the pack, since a pack that has one such key usually has many. */
export function needsJudgeFindings(tasks: readonly (readonly [number, Task])[]): PackFinding[] {
  const open = tasks.filter(([, task]) => needsJudge(task));
  if (!open[0]) return [];
  const ids = open.map(([, { id }]) => id);
  return [
    {
      rule: 'schema/needs-judge',
      severity: 'warning',
      task_ids: ids,
      message: `Rules cannot judge every reply to ${counted(ids.length, 'task')}, as the key is a sentence: ${listSome(ids.map((id) => quote(id)))}.`,
      advice:
        'Run with --judge MODEL, or shorten each key to the few words that matter. Until then, a reply in other words is unsure.',
      path: ['tasks', open[0][0], 'expected'],
    },
  ];
}

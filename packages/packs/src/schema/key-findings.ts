import { counted, listSome, quote } from '@swarph/base';
import {
  type Member,
  type Task,
  TASK_TYPES,
  TYPED_FIELDS,
  acceptedKeysOf,
  findMatcherFault,
  keyText,
  needsJudge,
  rightReply,
  rulesOf,
  scoreReply,
} from '@swarph/engine';
import type { PackFinding, JsonPath } from '../finding.ts';
import { repeatedIndexes } from './repeated-indexes.ts';

/** What is wrong with one task's key, and with the fields that go with it. */
export function keyFindings(task: Task, index: number): PackFinding[] {
  const accepted = rulesOf(task).fields.includes('accept') ? acceptedKeysOf(task) : [];
  const findings = [
    ...checkKey(task, ['expected']),
    ...accepted.flatMap((key, place) => checkKey(key, ['accept', place])),
    ...strayFields(task),
  ];
  return findings.map((finding) => ({ ...finding, path: ['tasks', index, ...finding.path] }));
}

/** `path` leads from the task to the answer in `expected`, which is the key or one of `accept`. */
function checkKey(key: Task, path: JsonPath): PackFinding[] {
  const { traits, fields } = rulesOf(key);
  const members = traits.hasMembers ? (key.expected as Member[]) : [];
  const choosable = fields.includes('choices') ? members : [];
  return [
    // Other names of the right choice may be accepted, so only the key must be a choice.
    ...(traits.isLabel && path[0] === 'expected' ? notAChoice(key, keyText(key), path) : []),
    ...repeatedItem(key.type, members, path),
    ...choosable.flatMap((member, place) => notAChoice(key, String(member), [...path, place])),
    ...(fields.includes('reject') ? rejectedAnswer(key, path) : []),
    ...(traits.hasMatchers ? miswrittenMatcher(key, path) : []),
  ];
}

function strayFields(task: Task): PackFinding[] {
  const strays = TYPED_FIELDS.filter((field) => field in task && !rulesOf(task).fields.includes(field));
  return strays.map((field) => {
    const types = Object.entries(TASK_TYPES).filter(([, { fields }]) => fields.includes(field));
    // A lost `choices` changes no score, so it only warns.
    const isHarmless = field === 'choices';
    return {
      rule: isHarmless ? 'schema/unknown-field' : 'schema/wrong-value',
      severity: isHarmless ? 'warning' : 'error',
      message: `"${field}" has no effect on a task of type ${task.type}.`,
      advice: `Remove it, or make the task ${types.map(([type]) => type).join(' or ')}.`,
      path: [field],
    };
  });
}

function miswrittenMatcher({ expected }: Task, path: JsonPath): PackFinding[] {
  const fault = findMatcherFault(expected);
  if (!fault) return [];
  const message = `The matcher ${quote(fault.name)} is miswritten.`;
  const advice = `Write it as ${fault.example}.`;
  return [{ rule: 'schema/expected', severity: 'error', message, advice, path: [...path, ...fault.path] }];
}

/** Asks the engine, so that "the same label" means here what it means in a run. */
function notAChoice({ choices, scoring }: Task & { choices?: string[] }, label: string, path: JsonPath): PackFinding[] {
  if (!choices || choices.includes(label)) return [];
  const key = { type: 'categorical', expected: label, scoring } as const;
  if (choices.some((choice) => scoreReply(key, rightReply({ ...key, expected: choice })!).correct)) return [];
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

function rejectedAnswer(key: Task & { reject?: string[] }, path: JsonPath): PackFinding[] {
  const { reject, scoring } = key;
  const expected = keyText(key);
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
      message: `Rules cannot judge every reply to ${counted(ids.length, 'task')}, as the key is a sentence or a rubric: ${listSome(ids.map((id) => quote(id)))}.`,
      advice:
        'Run with --judge MODEL, or shorten each key to the few words that matter. Until then, such replies are unsure.',
      path: ['tasks', open[0][0], 'expected'],
    },
  ];
}

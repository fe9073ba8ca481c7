import { counted, groupBy } from '@swarph/base';
import type { PackFinding } from '../finding.ts';
import type { PackStructure, TaskStructure } from '../structure/read-tasks.ts';
import { type Hit, type Rule, type RuleEntry, findingOf, worstHit } from '../structure/rule.ts';
import { overlaps } from '../structure/text.ts';
import { traitsOf } from '../structure/traits.ts';
import { answerInHeader, keyInBlank, markedOption } from './marks.ts';
import { appendedAnswer, statedAnswer, unexplainedMention, workedSolution } from './mention-rules.ts';
import { answerInText, keyIsInput } from './open-answers.ts';
import { sortedInput, statedOrder } from './orders.ts';
import { findShortcuts, shortcut } from './shortcuts.ts';
import { solvedExample } from './solved-example.ts';
import { answerInSystem } from './system.ts';

type IsWaived = (rule: string, task: TaskStructure) => boolean;

interface Leak {
  rule: RuleEntry;
  task: TaskStructure;
  hit: Hit & { isOfTemplate?: boolean };
}

/** Where several find something equally severe, the first one names it. */
const TASK_RULES: readonly Rule[] = [
  solvedExample,
  markedOption,
  keyInBlank,
  statedAnswer,
  workedSolution,
  answerInHeader,
  appendedAnswer,
  sortedInput,
  statedOrder,
  keyIsInput,
  answerInText,
  answerInSystem,
  unexplainedMention,
];

/** What these are unsure of is an unexplained mention, so to waive one of them waives that too. */
const SURE_OF_REMARKS = [appendedAnswer, workedSolution];

export const LEAK_RULES: readonly RuleEntry[] = [...TASK_RULES, shortcut];

/** The leak gate: finds whatever gives an answer away. A task has at most one finding. */
export function findLeaks(pack: PackStructure, isWaived: IsWaived): PackFinding[] {
  const scanned = pack.tasks.filter(({ task }) => traitsOf(task).isLiteral);
  const leaks = scanned.flatMap((task) => worstLeakOf(task, isWaived) ?? []);
  const groups = groupBy(leaks, ({ rule, task, hit }) => (hit.isOfTemplate ? rule : task));
  return [
    ...[...groups.values()].map(reportOnce),
    ...findShortcuts(scanned.filter((task) => !isWaived(shortcut.id, task))),
  ];
}

function worstLeakOf(task: TaskStructure, isWaived: IsWaived): Leak | undefined {
  const found = TASK_RULES.map((rule) => ({ rule, hits: rule.find(task) })).filter(({ hits }) => hits.length > 0);
  const isOff = (rule: RuleEntry): boolean =>
    isWaived(rule.id, task) || (rule === unexplainedMention && SURE_OF_REMARKS.some(({ id }) => isWaived(id, task)));
  const waived = found.filter(({ rule }) => isOff(rule));
  // A waiver settles the passage, so that no other rule reports it again. The last rule finds every mention.
  const settled = waived.flatMap(({ rule, hits }) => (rule === unexplainedMention ? [] : hits));
  const isSettled = (hit: Hit): boolean => settled.some((other) => isSamePassage(hit, other, task));

  let warning: Leak | undefined;
  for (const { rule, hits } of found.filter((each) => !waived.includes(each))) {
    const hit = worstHit(rule, task, settled.length > 0 ? hits.filter((each) => !isSettled(each)) : hits);
    if (hit?.severity === 'error') return { rule, task, hit };
    if (hit) warning ??= { rule, task, hit };
  }
  return warning;
}

/** A hit with no span is about the whole of its text. */
function isSamePassage(a: Hit, b: Hit, { text }: TaskStructure): boolean {
  return (a.source?.text ?? text) === (b.source?.text ?? text) && (!a.span || !b.span || overlaps(a.span, b.span));
}

function reportOnce(group: readonly Leak[]): PackFinding {
  const { rule, task, hit } = group[0]!;
  const finding = findingOf(rule, task, hit);
  if (!hit.isOfTemplate) return finding;
  const others = group.length > 1 ? `, and they fit ${counted(group.length - 1, 'more task')} by chance` : '';
  return { ...finding, message: `${finding.message}. Other tasks get the same words${others}.` };
}

import { groupBy, quote, withCommas } from '@swarph/base';
import { type Task, checksOf, criteriaOf, nameOfCheck } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import type { ScoredModel } from './scored-model.ts';

/** Fewer replies than this often all meet a sound criterion. */
const FEWEST_TO_WARN = 5;
const FEWEST_TO_NOTE = 2;

/** A criterion is pooled over all the tasks that have it. */
export function alwaysMetFindings(tasks: readonly Task[], models: readonly ScoredModel[]): PackFinding[] {
  const uses = tasks.flatMap((task, index) =>
    checksOf(task)
      .filter((check) => criteriaOf([check]).length > 0)
      .map((check) => ({ id: task.id, index, name: nameOfCheck(check) })),
  );
  return [...groupBy(uses, ({ name }) => name)].flatMap(([name, alike]): PackFinding[] => {
    const indexes = [...new Set(alike.map(({ index }) => index))];
    const replies = indexes.flatMap((index) => models.flatMap((model) => model.replies[index]!));
    const isMet = replies.every(({ checks }) => checks?.some((check) => check.name === name && check.passed));
    if (!isMet || replies.length < FEWEST_TO_NOTE) return [];
    return [
      {
        rule: 'discrimination/rubric-always-met',
        severity: replies.length < FEWEST_TO_WARN ? 'info' : 'warning',
        task_id: alike[0]!.id,
        message: `All ${withCommas(replies.length)} replies pass ${quote(name, 120)}, so nothing shows that a reply can fail it.`,
        advice: 'Make the criterion stricter, or add a task or a weaker model on which it fails.',
        path: ['tasks', alike[0]!.index, 'expected'],
      },
    ];
  });
}

import { counted, withCommas } from '@swarph/base';
import { type Discrimination, FLAT_WITHIN, type Task, itemsOf } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import { gapWords } from './score-words.ts';

export function verdictFinding(tasks: readonly Task[], discrimination: Discrimination): PackFinding {
  const { verdict, p, spread, tasks_needed } = discrimination;
  const figures = `spread ${gapWords(tasks, spread)}, p = ${p}, ${counted(tasks.length, 'task')}`;
  if (verdict === 'separates') {
    const message = `The pack separates the models (${figures}).`;
    return { rule: 'discrimination/separates', severity: 'info', message, path: [] };
  }
  if (verdict === 'flat') {
    return {
      rule: 'discrimination/flat',
      severity: 'warning',
      message: `The pack is flat: every two models are within ${gapWords(tasks, FLAT_WITHIN)} of each other (${figures}).`,
      advice:
        'More tasks like these will not help. Add tasks that a weaker model gets wrong, or try less alike models.',
      path: [],
    };
  }
  if (discrimination.unsure) {
    return {
      rule: 'discrimination/inconclusive',
      severity: 'warning',
      message: `The result is inconclusive: whether the models differ depends on their unsure replies (${figures}).`,
      advice: 'Name a model to decide them with --judge MODEL, or list the wordings that are right under "accept".',
      path: [],
    };
  }
  const outlook =
    tasks_needed === null
      ? 'The models scored the same, so there is no gap to estimate the number of tasks from.'
      : `About ${withCommas(tasks_needed)} tasks would resolve a gap of this size.`;
  const grouped = itemsOf(tasks).some(({ group }) => group !== undefined);
  return {
    rule: 'discrimination/inconclusive',
    severity: 'warning',
    message: `The result is inconclusive: too few tasks to tell the models apart or to call them alike (${figures}). ${outlook}`,
    advice: grouped
      ? 'Add tasks in new groups: those that share meta.group, a passage or a prompt count as one.'
      : 'Add tasks, above all ones that a weaker model gets wrong. Repeats do not count as more tasks.',
    path: [],
  };
}

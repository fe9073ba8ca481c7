import { listSome } from '@swarph/base';
import type { SolveJob } from './job.ts';

const MOST_TESTS_NAMED = 30;

/** All that a model is told of an instance. With hidden tests, that is the text alone. */
export function problemOf({ instance, rules }: SolveJob): string {
  if (rules.tests === 'hidden') return instance.problem_statement;
  const tests = listSome(instance.FAIL_TO_PASS, MOST_TESTS_NAMED);
  return `${instance.problem_statement.trim()}\n\nThese tests are in the repository. They fail now, and must pass: ${tests}`;
}

import { classifyFailure } from '@swarph/agent';
import { SwarphError, listSome } from '@swarph/base';
import { gradePatch } from '../../grade/index.ts';
import { hiddenTestFiles } from '../../instances/index.ts';
import type { JobContext } from '../jobs/job-context.ts';
import type { Verifier } from './verifier.ts';

/** A fix that makes the tests take this many times as long as the gold one has probably hung them. */
const MOST_SLOWDOWN = 3;

/** With the gold tests on show, verification is the grade itself. */
export function createVisibleVerifier({ job: { instance, rules }, host: { environment } }: JobContext): Verifier {
  return {
    note: 'The harness will run the tests that the task names, and others that pass now and must keep passing.',
    tools: [],
    listTestFiles: async () => hiddenTestFiles(instance),
    describeTests: async () => hiddenTestFiles(instance),
    listOutdated: () => [],
    async verify({ fix }) {
      const gold = await gradePatch(environment, instance, instance.patch);
      const seconds = Math.max(rules.commandSeconds, MOST_SLOWDOWN * gold.seconds);
      const grade = await gradePatch({ ...environment, testTimeoutMs: seconds * 1000 }, instance, fix);
      if (grade.outcome === 'resolved') return null;
      if (grade.fault === 'environment') throw new SwarphError(String(grade.error));
      const summary = grade.fault
        ? `The tests gave no result (${grade.fault}).`
        : `These tests do not pass: ${listSome(grade.failed_tests, 10)}.`;
      return classifyFailure(summary, { exitCode: grade.fault === 'timeout' ? null : 1, output: grade.log });
    },
  };
}

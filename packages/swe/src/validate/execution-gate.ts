import { keepFailures } from '@swarph/agent';
import { listSome, quote } from '@swarph/base';
import { controlPatchOf, describeFailedTests, namesAnyOf } from '../grade/control.ts';
import type { Grade } from '../grade/grade.ts';
import type { GradingEnvironment } from '../grade/environment.ts';
import { TEST_PATCH_REFUSED, runHiddenTests } from '../grade/run-hidden-tests.ts';
import type { Instance } from '../instances/instance.ts';
import { parseLog } from '../logs/parse-log.ts';
import { isPassing } from '../logs/log-format.ts';
import type { RowFinding } from './static-gates.ts';

export const NOT_RUN = 'execution/not-run';

const error = (rule: RowFinding['rule'], message: string): RowFinding => ({ rule, severity: 'error', message });
const some = (tests: readonly string[]): string =>
  listSome(
    tests.map((test) => quote(test, 120)),
    3,
  );

/** Gold resolves, no patch does not, and each run agrees with its repeats. The cache is never used. */
export async function runExecutionGate(
  environment: GradingEnvironment,
  instance: Instance,
  repeats: number,
): Promise<RowFinding[]> {
  if (controlPatchOf(instance) === '') return [error(NOT_RUN, 'there is no gold patch to run. Add it as "patch".')];
  const runsWith = async (patch: string): Promise<Grade[]> => {
    const runs: Grade[] = [];
    while (runs.length < repeats && runs.at(-1)?.outcome !== 'error')
      runs.push(await runHiddenTests(environment, instance, patch));
    return runs;
  };
  const onGold = judgeGold(instance, await runsWith(instance.patch));
  return onGold.length > 0 ? onGold : judgeUnpatched(instance, await runsWith(''));
}

function judgeGold(instance: Instance, runs: readonly Grade[]): RowFinding[] {
  const last = runs.at(-1)!;
  if (last.fault === 'does-not-apply') return [error('execution/gold-fails', `with the gold patch, ${last.error}`)];
  if (last.outcome === 'error') return [error(NOT_RUN, last.error!)];
  const flaky = flakiness(runs, 'with the gold patch');
  if (flaky.length > 0 || last.outcome === 'resolved') return flaky;
  const message = `with the gold patch, ${describeFailedTests(instance, last, last.failed_tests)}`;
  const isRowsFault = last.log.endsWith(TEST_PATCH_REFUSED) || didTestsRun(instance, last.log);
  if (!isRowsFault) return [error(NOT_RUN, message)];
  const seen = [...parseLog(instance.log_parser, last.log).keys()];
  const evidence = `The parser saw ${
    seen.length > 0
      ? listSome(
          seen.map((test) => quote(test, 120)),
          5,
        )
      : 'no test'
  }. The log:\n${keepFailures(last.log.trim(), 1500)}`;
  return [error('execution/gold-fails', `${message}. ${evidence}`)];
}

/** If not, the environment is the likelier cause, and nothing is known of the row. */
function didTestsRun(instance: Instance, log: string): boolean {
  return namesAnyOf(instance, log) || [...parseLog(instance.log_parser, log).values()].some(isPassing);
}

function judgeUnpatched(instance: Instance, runs: readonly Grade[]): RowFinding[] {
  const last = runs.at(-1)!;
  if (last.outcome === 'error') return [error(NOT_RUN, `with no patch, ${last.error}`)];
  const flaky = flakiness(runs, 'with no patch');
  if (flaky.length > 0) return flaky;
  if (last.outcome === 'resolved')
    return [error('execution/passes-unpatched', 'every listed test passes with no patch at all.')];

  const failed = new Set(last.failed_tests);
  const misfiled = [
    { list: 'FAIL_TO_PASS', verb: 'passes', tests: instance.FAIL_TO_PASS.filter((test) => !failed.has(test)) },
    { list: 'PASS_TO_PASS', verb: 'fails', tests: instance.PASS_TO_PASS.filter((test) => failed.has(test)) },
  ];
  return misfiled
    .filter(({ tests }) => tests.length > 0)
    .map(({ list, verb, tests }) => ({
      rule: 'execution/misfiled-test',
      severity: 'warning',
      message: `${list} has what ${verb} with no patch: ${some(tests)}. Move it to the other list.`,
    }));
}

function flakiness(runs: readonly Grade[], condition: string): RowFinding[] {
  const failures = runs.map(({ failed_tests: tests }) => new Set(tests));
  const everFailed = new Set(runs.flatMap(({ failed_tests: tests }) => tests));
  const unsteady = [...everFailed].filter((test) => !failures.every((failed) => failed.has(test)));
  return unsteady.length === 0
    ? []
    : [error('execution/flaky', `${runs.length} runs ${condition} disagree on ${some(unsteady)}.`)];
}

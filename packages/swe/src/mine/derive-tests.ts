// Finds an instance's test command and its two lists of tests, by running them.
import type { Runner } from '@swarph/workspace';
import type { GradingEnvironment } from '../grade/environment.ts';
import type { Grade } from '../grade/grade.ts';
import { lastLine, runHiddenTests } from '../grade/run-hidden-tests.ts';
import type { Instance } from '../instances/instance.ts';
import { findCause } from '../logs/find-cause.ts';
import { gradeLog } from '../logs/grade-log.ts';
import { isFailing, isPassing } from '../logs/log-format.ts';
import { listTestResults, parseLog } from '../logs/parse-log.ts';
import type { Dropped } from './dropped.ts';
import type { TestPlan } from './test-files.ts';

const NO_FAILING_TEST: Dropped = { reason: 'no-failing-test', detail: '' };

interface TestRun extends Pick<Grade, 'log' | 'seconds'> {
  passed: Set<string>;
  /** Set where the run gave no verdict. */
  failure: Dropped | undefined;
}

/** The commit's own tests, run once with the fix and once without. */
export interface FirstRuns {
  instance: Instance;
  runner: Runner;
  gold: TestRun;
  before: TestRun;
}

async function runWith(environment: GradingEnvironment, instance: Instance, patch: string): Promise<TestRun> {
  const { outcome, fault, error, log, seconds } = await runHiddenTests(environment, instance, patch);
  const failure: Dropped = { reason: fault === 'environment' ? 'not-run' : 'invalid', detail: error ?? '' };
  return {
    log,
    seconds,
    passed: listPassed(instance.log_parser, log),
    failure: outcome === 'error' ? failure : undefined,
  };
}

/** Takes the first runner with which no test fails, or else the one with which most pass. */
export async function runOwnTests(
  environment: GradingEnvironment,
  draft: Instance,
  plan: TestPlan,
): Promise<FirstRuns | Dropped> {
  const tries: Omit<FirstRuns, 'before'>[] = [];
  for (const runner of plan.runners) {
    const files = runner.command.includes('{files}') && { graded_test_files: plan.own };
    const instance = { ...draft, test_command: runner.command, log_parser: runner.parser, ...files };
    const gold = await runWith(environment, instance, draft.patch);
    if (gold.failure) return gold.failure;
    tries.push({ instance, runner, gold });
    if (gold.passed.size > 0 && ![...parseLog(runner.parser, gold.log).values()].some(isFailing)) break;
  }
  const [best] = tries.toSorted((a, b) => b.gold.passed.size - a.gold.passed.size);
  if (!best) return { reason: 'no-runner', detail: '' };
  if (best.gold.passed.size === 0) {
    const cause = findCause(best.gold.log);
    const hasResults = tries.some(({ runner, gold }) => parseLog(runner.parser, gold.log).size > 0);
    return { reason: hasResults || cause ? 'gold-fails' : 'no-results', detail: cause ?? lastLine(best.gold.log) };
  }
  const before = await runWith(environment, best.instance, '');
  const fixed = [...best.gold.passed].filter((test) => !before.passed.has(test));
  if (before.failure || fixed.length === 0) return before.failure ?? NO_FAILING_TEST;
  return { ...best, before, instance: { ...best.instance, FAIL_TO_PASS: fixed } };
}

/**
 * Adds as much of the suite as runs in the time. A listed test has passed twice with the fix, and one that must fail
 * without it has done so twice. A test whose runs differ is in neither list.
 */
export async function deriveLists(
  environment: GradingEnvironment,
  first: FirstRuns,
  plan: TestPlan,
  suiteSeconds: number,
): Promise<Instance | Dropped> {
  const widened = await widen(environment, first, plan.others, suiteSeconds);
  if ('reason' in widened) return widened;
  const { instance, gold } = widened;
  const before = await runWith(environment, instance, '');
  const goldAgain = await runWith(environment, instance, instance.patch);
  const ownFixed = new Set(first.instance.FAIL_TO_PASS);
  // The commit's own tests have run without the fix already, so the suite runs again only if others fail too.
  const isConfirmed = [...gold.passed].every((test) => before.passed.has(test) !== ownFixed.has(test));
  const beforeAgain = isConfirmed ? before : await runWith(environment, instance, '');
  const failure = before.failure ?? goldAgain.failure ?? beforeAgain.failure;
  if (failure) return failure;

  const steady = [...gold.passed].filter(
    (test) =>
      goldAgain.passed.has(test) &&
      before.passed.has(test) === beforeAgain.passed.has(test) &&
      !(before.passed.has(test) && ownFixed.has(test)),
  );
  const FAIL_TO_PASS = steady.filter((test) => !before.passed.has(test));
  const PASS_TO_PASS = steady.filter((test) => before.passed.has(test));
  if (!FAIL_TO_PASS.some((test) => ownFixed.has(test))) return NO_FAILING_TEST;
  const listed = { ...instance, FAIL_TO_PASS, PASS_TO_PASS };
  const flaw = gradeLog(listed, gold.log).flaw ?? gradeLog(listed, goldAgain.log).flaw;
  return flaw === null ? listed : { reason: 'invalid', detail: `with the gold patch, ${flaw}` };
}

/** The files are halved, the farthest first, while the run takes too long or spoils the commit's own tests. */
async function widen(
  environment: GradingEnvironment,
  { instance: narrow, runner, gold: narrowGold }: FirstRuns,
  others: readonly string[],
  suiteSeconds: number,
): Promise<{ instance: Instance; gold: TestRun } | Dropped> {
  const runnable = others.filter((path) => runner.canRun?.(path) ?? true);
  const covering = (files: readonly string[]): Instance => {
    const leftOut = others.filter((path) => !files.includes(path));
    const own = narrow.graded_test_files;
    return {
      ...narrow,
      ...(own && { graded_test_files: [...own, ...files] }),
      ...(leftOut.length > 0 && { test_files_left_out: leftOut }),
    };
  };
  // A command that takes no files has run all that it can.
  if (!narrow.graded_test_files) return { instance: covering(runnable), gold: narrowGold };

  const testTimeoutMs = Math.min(environment.testTimeoutMs, (narrowGold.seconds + suiteSeconds) * 1000);
  for (let count = suiteSeconds > 0 ? runnable.length : 0; count > 0; count = Math.floor(count / 2)) {
    const instance = covering(runnable.slice(0, count));
    const gold = await runWith({ ...environment, testTimeoutMs }, instance, instance.patch);
    if (gold.failure?.reason === 'not-run') return gold.failure;
    const isUsable = !gold.failure && gradeLog(instance, gold.log).flaw === null;
    if (isUsable && instance.FAIL_TO_PASS.some((test) => gold.passed.has(test))) return { instance, gold };
  }
  return { instance: covering([]), gold: narrowGold };
}

/** Each test once, by its longest name. node:test names a file by its path on this machine, which is no lasting id. */
function listPassed(parser: string, log: string): Set<string> {
  const statuses = parseLog(parser, log);
  const ids = [...listTestResults(parser, log)].map(([id]) => id);
  const isShortName = (id: string, next = ''): boolean =>
    next.endsWith(` > ${id}`) || (parser === 'junit' && next.endsWith(`.${id}`));
  return new Set(
    ids.filter((id, index) => isPassing(statuses.get(id)) && !id.startsWith('/') && !isShortName(id, ids[index + 1])),
  );
}

import { type Failure, classifyFailure, markOutdatedTool, runScript } from '@swarph/agent';
import { SwarphError, listSome, quote } from '@swarph/base';
import { type Execution, applyPatch, findShortage, listPatchPaths } from '@swarph/workspace';
import { saveInlineTests } from '../../grade/inline-tests.ts';
import { takesTestFiles } from '../../instances/test-command.ts';
import { type Changes, SCRATCH_FOLDER } from '../jobs/changes.ts';
import type { Checkout, JobContext } from '../jobs/job-context.ts';
import { chooseRelated, listTestModules } from './related-tests.ts';
import { type ExistingTestRun, type Verifier, runExistingTests } from './verifier.ts';

const REPRODUCTION = `${SCRATCH_FOLDER}/reproduce.sh`;
/** How a shell says that it could not start a command. That shows nothing about the problem. */
const COULD_NOT_START = [126, 127];
/** Of the test files that the model has run itself. */
const MOST_RECENT_FILES = 5;

const TEST_RUNNER = /pytest|runtests|unittest|bin\/test|jest|vitest|mocha|--test/;

const NONE_FOUND = 'No existing test is known to cover the change. Run the test files that do with run_tests.';
const NONE_RUNS = 'No existing test passed without the fix within --command-timeout, so none could have failed.';
const NONE_LEFT = 'Every existing test that passed without the fix is marked as outdated, or was not reached in time.';
const IF_OUTDATED =
  'If one expects the very behaviour that the task asks you to change, keep your fix and name it to mark_outdated.';
const NOTE = `Besides the fix, write ${REPRODUCTION}: a bash script, run from the repository's root, that exits non-zero while the problem is there and 0 once it is fixed. Keep any other scratch files in that folder, which stays out of your patch.
The harness will run that script with and without your fix, and the existing tests that passed before it. ${IF_OUTDATED}`;

interface HiddenVerifier extends Verifier {
  checkRegressions(fix: string): Promise<Failure | null>;
}

/** Uses nothing of the gold tests: only the model's reproduction, and tests that passed before the fix. */
export function createHiddenVerifier(context: JobContext): HiddenVerifier {
  const { job } = context;
  const { test_command: command } = job.instance;
  const baselines = new Map<string, ExistingTestRun>();
  const outdated: { tests: string[]; reason: string }[] = [];
  /** The words of the model's commands, among which are the test files that it ran. */
  const mentioned: string[] = [];
  let modules: Promise<string[]> | undefined;

  function onCleanCheckout<Result>(patch: string, use: (checkout: Checkout) => Promise<Result>): Promise<Result> {
    return context.withCheckout(async (checkout) => {
      await apply(checkout, patch);
      return use(checkout);
    });
  }

  async function listRelatedFiles(fix: string): Promise<string[]> {
    const files = await (modules ??= onCleanCheckout('', ({ workspace }) => listTestModules(workspace)));
    const ran = [...new Set(mentioned)].filter((word) => files.includes(word)).slice(-MOST_RECENT_FILES);
    return [...new Set([...chooseRelated(files, listPatchPaths(fix)), ...ran])];
  }

  const listTestFiles = async (fix: string): Promise<string[]> => (command ? [] : listRelatedFiles(fix));

  const runOn = (patch: string, files: readonly string[]): Promise<ExistingTestRun> =>
    context.withCheckout(async (checkout) => {
      const restoreInlineTests = await saveInlineTests(checkout.workspace, job.instance, patch);
      await apply(checkout, patch);
      await restoreInlineTests();
      return runExistingTests(checkout, job, files);
    });

  async function runBaseline(files: readonly string[]): Promise<ExistingTestRun> {
    const baseline = baselines.get(files.join()) ?? (await runOn('', files));
    baselines.set(files.join(), baseline);
    return baseline;
  }

  /**
   * The runs, as lists of files, in which tests pass without the fix. One file that crashes or hangs can take all
   * results of a run with it, so the related files are then run one at a time.
   */
  async function listUsableRuns(fix: string): Promise<string[][]> {
    const usual = await listTestFiles(fix);
    if (!command && usual.length === 0) return [];
    const { passed, exitCode } = await runBaseline(usual);
    const usable = passed.size > 0 ? [usual] : [];
    const isWhole = passed.size > 0 && exitCode !== null;
    if (isWhole || usual.length === 1 || !takesTestFiles(job.instance)) return usable;
    for (const file of await listRelatedFiles(fix)) {
      if ((await runBaseline([file])).passed.size > 0) usable.push([file]);
    }
    return usable;
  }

  const isOutdated = (test: string): boolean =>
    outdated.some(({ tests }) => tests.some((name) => namesTest(name, test)));

  /** Null only if a test that could have failed has passed with the fix. */
  async function checkRegressions(fix: string): Promise<Failure | null> {
    const runs = await listUsableRuns(fix);
    let hasEvidence = false;
    for (const files of runs) {
      const [before, after] = [await runBaseline(files), await runOn(fix, files)];
      const tests = [...before.passed].filter((test) => !isOutdated(test));
      // If the tests never fitted in the time, which of them were reached is chance.
      const neverEnds = before.exitCode === null && after.exitCode === null;
      const broken = tests.filter((test) => (neverEnds ? after.failed.has(test) : !after.passed.has(test)));
      if (broken.length > 0) return describeRegression(broken, before, after);
      hasEvidence ||= tests.some((test) => after.passed.has(test));
    }
    if (hasEvidence) return null;
    if (runs.length > 0) return { ...unproven(NONE_LEFT), isFinal: true };
    const mayNameFiles = takesTestFiles(job.instance) && (await listRelatedFiles(fix)).length === 0;
    return mayNameFiles && (await modules)?.length ? unproven(NONE_FOUND) : { ...unproven(NONE_RUNS), isFinal: true };
  }

  const runReproduction = (patch: string): Promise<Execution> =>
    onCleanCheckout(patch, (checkout) => runScript(checkout, `bash ${REPRODUCTION}`));

  async function checkReproduction({ fix, scratch }: Changes): Promise<Failure | null> {
    if (!listPatchPaths(scratch).includes(REPRODUCTION)) return unproven(`There is no ${REPRODUCTION}.`);
    const { exitCode, output } = await runReproduction(scratch);
    if (exitCode === 0) return unproven(`${REPRODUCTION} passes without your fix too, so it shows nothing.`);
    if (exitCode !== null && COULD_NOT_START.includes(exitCode))
      return unproven(`${REPRODUCTION} does not run: ${output.slice(-500)}`);
    const after = await runReproduction(fix + scratch);
    return after.exitCode === 0 ? null : classifyFailure(`${REPRODUCTION} still fails with your fix.`, after);
  }

  return {
    note: NOTE,
    tools: [markOutdatedTool((tests, reason) => outdated.push({ tests, reason }))],
    onCall({ name, input }) {
      const text = JSON.stringify(input) ?? '';
      if (name === 'run_tests' || (name === 'bash' && TEST_RUNNER.test(text)))
        mentioned.push(...(text.match(/\w[\w./-]*\.\w+/g) ?? []));
    },
    listTestFiles,
    runBaseline,
    checkRegressions,
    async describeTests(fix) {
      const runs = await listUsableRuns(fix);
      return [...new Set(runs.flatMap((files) => (command && files.length === 0 ? [command] : files)))];
    },
    listOutdated: () =>
      outdated.map(({ tests, reason }) => `The agent marked ${listSome(tests, 10)} as outdated: ${quote(reason, 300)}`),
    reproduces: async ({ fix, scratch }) => (await runReproduction(fix + scratch)).exitCode === 0,
    async verify(changes) {
      const [regression, reproduction] = [await checkRegressions(changes.fix), await checkReproduction(changes)];
      if (!regression || (regression.isMinor && reproduction)) return reproduction;
      return { ...regression, fixesProblem: reproduction === null };
    },
  };
}

async function apply({ workspace }: Checkout, patch: string): Promise<void> {
  const { applied, output } = await applyPatch(workspace, patch);
  if (!applied) throw new SwarphError(`the change does not apply to a clean checkout: ${output}`);
}

function describeRegression(broken: readonly string[], before: ExistingTestRun, after: ExistingTestRun): Failure {
  const shortage = findShortage(after.output);
  if (shortage && !shortage.isLimit && !shortage.sign.test(before.output))
    throw new SwarphError(`the tests ${shortage.cause}.`);
  return classifyFailure(
    `These tests passed before your change, and do not now: ${listSome(broken, 10)}. ${IF_OUTDATED}`,
    after,
  );
}

/** A model may leave out a test's file, class or parameters, or add its file to a name that has none. */
function namesTest(name: string, test: string): boolean {
  const wordsOf = (id: string): string => ` ${id.replace(/\W+/g, ' ').trim()} `;
  return wordsOf(test).includes(wordsOf(name)) || wordsOf(name).endsWith(wordsOf(test));
}

function unproven(summary: string): Failure {
  return { class: 'missing-artifact', summary, output: '', isMinor: true };
}

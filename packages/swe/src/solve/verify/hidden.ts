import { type Failure, classifyFailure, markOutdatedTool, runScript } from '@swarph/agent';
import { SwarphError, listSome, quote } from '@swarph/base';
import { type Execution, applyPatch, findShortage, listPatchPaths } from '@swarph/workspace';
import { type Changes, SCRATCH_FOLDER } from '../jobs/changes.ts';
import type { Checkout, JobContext } from '../jobs/job-context.ts';
import { chooseRelated, listTestModules } from './related-tests.ts';
import { type ExistingTestRun, type Verifier, runExistingTests } from './verifier.ts';

const REPRODUCTION = `${SCRATCH_FOLDER}/reproduce.sh`;
/** How a shell says that it could not start a command. That shows nothing about the problem. */
const COULD_NOT_START = [126, 127];
/** Of the test files that the model has run itself. */
const MOST_RECENT_FILES = 5;

const IF_OUTDATED =
  'If one expects the very behaviour that the task asks you to change, keep your fix and name it to mark_outdated.';
const NOTE = `Besides the fix, write ${REPRODUCTION}: a bash script, run from the repository's root, that exits non-zero while the problem is there and 0 once it is fixed. Keep any other scratch files in that folder, which stays out of your patch.
The harness will run that script with and without your fix, and the existing tests that passed before it. ${IF_OUTDATED}`;

/** Uses nothing of the gold tests: only the model's reproduction, and tests that passed before the fix. */
export function createHiddenVerifier(context: JobContext): Verifier {
  const { job } = context;
  const { test_command: command } = job.instance;
  const baselines = new Map<string, ExistingTestRun>();
  const outdated: { tests: string[]; reason: string }[] = [];
  /** The words of the model's commands, among which are the test files that it ran. */
  const mentioned: string[] = [];
  let modules: Promise<string[]> | undefined;

  function onCleanCheckout<Result>(patch: string, use: (checkout: Checkout) => Promise<Result>): Promise<Result> {
    return context.withCheckout(async (checkout) => {
      const outcome = patch ? await applyPatch(checkout.workspace, patch) : undefined;
      if (outcome?.applied === false)
        throw new SwarphError(`the change does not apply to a clean checkout: ${outcome.output}`);
      return use(checkout);
    });
  }

  async function listTestFiles(fix: string): Promise<string[]> {
    if (command) return [];
    const files = await (modules ??= onCleanCheckout('', ({ workspace }) => listTestModules(workspace)));
    const ran = [...new Set(mentioned)].filter((word) => files.includes(word)).slice(-MOST_RECENT_FILES);
    return [...new Set([...chooseRelated(files, listPatchPaths(fix)), ...ran])];
  }

  const runOn = (patch: string, files: readonly string[]): Promise<ExistingTestRun> =>
    onCleanCheckout(patch, (checkout) => runExistingTests(checkout, job, files));

  async function runBaseline(files: readonly string[]): Promise<ExistingTestRun> {
    const baseline = baselines.get(files.join()) ?? (await runOn('', files));
    baselines.set(files.join(), baseline);
    return baseline;
  }

  async function checkRegressions(fix: string): Promise<Failure | null> {
    const files = await listTestFiles(fix);
    if (!command && files.length === 0) return null;
    const before = await runBaseline(files);
    if (before.passed.size === 0) return null;
    const after = await runOn(fix, files);
    // If the tests never fitted in the time, which of them were reached is chance.
    const isBroken = (test: string): boolean =>
      before.exitCode === null ? after.failed.has(test) : !after.passed.has(test);
    const isOutdated = (test: string): boolean =>
      outdated.some(({ tests }) => tests.some((name) => namesTest(name, test)));
    const broken = [...before.passed].filter((test) => isBroken(test) && !isOutdated(test));
    if (broken.length === 0) return null;
    const shortage = findShortage(after.output);
    if (shortage && !shortage.isLimit && !shortage.sign.test(before.output))
      throw new SwarphError(`the tests ${shortage.cause}.`);
    return classifyFailure(
      `These tests passed before your change, and do not now: ${listSome(broken, 10)}. ${IF_OUTDATED}`,
      after,
    );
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
      if (name === 'run_tests' || (name === 'bash' && /pytest|runtests|unittest|bin\/test/.test(text)))
        mentioned.push(...(text.match(/\w[\w./-]*\.py/g) ?? []));
    },
    listTestFiles,
    runBaseline,
    describeTests: async (fix) => (command ? [command] : listTestFiles(fix)),
    listOutdated: () =>
      outdated.map(({ tests, reason }) => `The agent marked ${listSome(tests, 10)} as outdated: ${quote(reason, 300)}`),
    reproduces: async ({ fix, scratch }) => (await runReproduction(fix + scratch)).exitCode === 0,
    async verify(changes) {
      const [regression, reproduction] = [await checkRegressions(changes.fix), await checkReproduction(changes)];
      return regression ? { ...regression, fixesProblem: reproduction === null } : reproduction;
    },
  };
}

/** A model may leave out a test's file, class or parameters, or add its file to a name that has none. */
function namesTest(name: string, test: string): boolean {
  const wordsOf = (id: string): string => ` ${id.replace(/\W+/g, ' ').trim()} `;
  return wordsOf(test).includes(wordsOf(name)) || wordsOf(name).endsWith(wordsOf(test));
}

function unproven(summary: string): Failure {
  return { class: 'missing-artifact', summary, output: '', isMinor: true };
}

import { SwarphError, shorten } from '@swarph/base';
import { applyPatch, parsePatchFiles, restorePaths } from '@swarph/workspace';
import type { Instance } from '../instances/instance.ts';
import { gradingCommand } from '../instances/test-command.ts';
import { gradeLog } from '../logs/grade-log.ts';
import { frameLog } from '../logs/log-format.ts';
import { type GradingEnvironment, type InstanceWorkspace, openWorkspace } from './environment.ts';
import { type Grade, type GradeFault, gradeOf } from './grade.ts';
import { saveInlineTests } from './inline-tests.ts';
import { MAX_LOG_MEGABYTES, execTests } from './run-tests.ts';

export const TEST_PATCH_REFUSED = 'test_patch does not apply.\n';
/** An official image's editable install sees every change but those to such files. */
const COMPILED_SOURCE = /\.(c|cc|cpp|h|hpp|pyx|pxd|pxi|tp)$/;
const REINSTALL = 'python -m pip install --no-index --no-deps --no-build-isolation --editable .';

/**
 * One run of the hidden tests in a fresh checkout, with the patch if it is not empty. The outcome is the official
 * one, and takes the environment on trust.
 */
export async function runHiddenTests(
  environment: GradingEnvironment,
  instance: Instance,
  patch: string,
): Promise<Grade> {
  const startedAt = performance.now();
  let workspace: InstanceWorkspace | undefined;
  try {
    workspace = await openWorkspace(environment, instance);
    const grade = await patchAndTest(workspace, environment, instance, patch);
    return { ...grade, seconds: Math.round(performance.now() - startedAt) / 1000 };
  } catch (error) {
    if (environment.signal?.aborted || !(error instanceof SwarphError)) throw error;
    return gradeOf(instance.instance_id, 'error', { fault: 'environment', error: error.message });
  } finally {
    await workspace?.close();
  }
}

async function patchAndTest(
  workspace: InstanceWorkspace,
  { sandbox, testTimeoutMs }: GradingEnvironment,
  instance: Instance,
  patch: string,
): Promise<Grade> {
  const failed = (fault: GradeFault, error: string, log: string): Grade =>
    gradeOf(instance.instance_id, 'error', { fault, error, log });

  const restoreInlineTests = await saveInlineTests(workspace, instance, patch);
  const { applied, output: complaint } = await applyPatch(workspace, patch);
  if (!applied) {
    return failed('does-not-apply', `the patch does not apply: ${lastLine(complaint)}`, complaint);
  }
  const isOfficialImage = sandbox.name === 'docker' && !instance.test_command;
  if (isOfficialImage && parsePatchFiles(patch).some(({ path }) => COMPILED_SOURCE.test(path))) {
    await execTests(workspace, REINSTALL, testTimeoutMs);
  }
  await restoreInlineTests();
  const refusal = await addHiddenTests(workspace, instance);
  if (refusal !== undefined) return judgeLog(instance, refusal + TEST_PATCH_REFUSED);

  const { output, exitCode, isCut } = await execTests(workspace, gradingCommand(instance), testTimeoutMs);
  const log = frameLog(output, exitCode);
  if (exitCode === null) {
    return failed('timeout', `the tests did not end within ${testTimeoutMs / 1000} s (--test-timeout).`, log);
  }
  if (isCut) return failed('too-much-output', `the tests printed more than ${MAX_LOG_MEGABYTES} MB.`, log);
  return judgeLog(instance, log);
}

/** Whatever a patch did to the hidden tests' files is undone first. Returns git's complaint, if there is one. */
async function addHiddenTests(workspace: InstanceWorkspace, instance: Instance): Promise<string | undefined> {
  if (instance.test_patch.trim() === '') return undefined;
  await restorePaths(workspace, [...hiddenTestPaths(instance), ...(instance.graded_test_files ?? [])]);
  const { exitCode, output } = await workspace.exec('git apply -', {
    stdin: `${instance.test_patch}\n`,
    timeoutMs: 60_000,
  });
  return exitCode === 0 ? undefined : output;
}

export function hiddenTestPaths({ test_patch }: Instance): Set<string> {
  return new Set(parsePatchFiles(test_patch).flatMap(({ path, oldPath }) => [path, oldPath]));
}

function judgeLog(instance: Instance, log: string): Grade {
  const { report, failedTests } = gradeLog(instance, log);
  return gradeOf(instance.instance_id, report.resolved ? 'resolved' : 'unresolved', {
    failed_tests: failedTests,
    report,
    log,
  });
}

/** The last thing that a program said, for a message. */
export function lastLine(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('>>>>> '));
  return shorten(lines.at(-1)?.trim() ?? 'no output', 200);
}

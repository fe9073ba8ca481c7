import { counted, listSome, shorten } from '@swarph/base';
import type { Instance } from '../instances/instance.ts';
import { findCause } from '../logs/find-cause.ts';
import { gradeLog } from '../logs/grade-log.ts';
import { parseLog } from '../logs/parse-log.ts';
import type { Grade } from './grade.ts';
import { lastLine } from './run-hidden-tests.ts';

/** The patch whose run shows what works in an environment: gold, or none where the row has no gold. */
export const controlPatchOf = ({ patch }: Instance): string => (patch.trim() === '' ? '' : patch);

/** Tests that the control should pass, and does not. */
export function listBrokenTests(instance: Instance, control: Grade): string[] {
  if (controlPatchOf(instance) !== '' || !control.report?.tests_status) return control.failed_tests;
  const { FAIL_TO_PASS: fixed, PASS_TO_PASS: kept } = control.report.tests_status;
  // With nothing to keep passing, a runner that cannot start would look like a bug that is not yet fixed.
  return instance.PASS_TO_PASS.length === 0 && !namesAnyOf(instance, control.log) ? fixed.failure : kept.failure;
}

/** Why an unresolved run cannot be blamed on its patch. It can be once it fails a test that works here. */
export function findDoubt(instance: Instance, run: Grade, control: Grade): string | undefined {
  // Without gold, a run that keeps every old test passing is its own control.
  if (controlPatchOf(instance) === '' && listBrokenTests(instance, run).length === 0) return undefined;
  const controlName = controlPatchOf(instance) === '' ? 'with no patch' : 'with the gold patch';
  if (control.outcome === 'error') return `the environment cannot be checked, as ${controlName} ${control.error}`;
  const broken = new Set(listBrokenTests(instance, control));
  if (run.failed_tests.some((test) => !broken.has(test) && canPass(instance, test, broken))) return undefined;
  return `the environment or the row is broken: even ${controlName}, ${describeFailedTests(instance, control, [...broken])}`;
}

/** Without gold, nothing shows that a fix could pass its tests, unless all else is in order. */
function canPass(instance: Instance, test: string, broken: ReadonlySet<string>): boolean {
  return controlPatchOf(instance) !== '' || broken.size === 0 || !instance.FAIL_TO_PASS.includes(test);
}

export function describeFailedTests(instance: Instance, { log }: Grade, tests: readonly string[]): string {
  const { flaw } = gradeLog(instance, log);
  const cause = findCause(log);
  if (flaw !== null)
    return `the tests gave no usable result. ${cause ? `The first error: ${cause}` : `Their output ends: ${lastLine(log)}`}`;
  const names = tests.map((test) => shorten(test, 120));
  return `${counted(tests.length, 'listed test')} did not pass: ${listSome(names, 3)}${cause ? `. The first error: ${cause}` : ''}`;
}

export function namesAnyOf(instance: Instance, log: string): boolean {
  const statuses = parseLog(instance.log_parser, log);
  return [...instance.FAIL_TO_PASS, ...instance.PASS_TO_PASS].some((test) => statuses.has(test));
}

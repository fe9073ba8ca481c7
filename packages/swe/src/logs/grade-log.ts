import { described, strings, z } from '@swarph/base';
import { END_MARKER, EXIT_CODE_LINE, FAULT_MARKER, START_MARKER, isFailing, isPassing } from './log-format.ts';
import { findLogFormat, parseLog } from './parse-log.ts';

const testListsSchema = z.object({ success: strings, failure: strings });

/** The official harness's report on one instance. */
export const instanceReportSchema = z.object({
  patch_is_None: z.boolean(),
  patch_exists: z.boolean(),
  patch_successfully_applied: described('Despite its name: whether the log could be used.', z.boolean()),
  resolved: z.boolean(),
  tests_status: z.optional(
    z.record(z.enum(['FAIL_TO_PASS', 'PASS_TO_PASS', 'FAIL_TO_FAIL', 'PASS_TO_FAIL']), testListsSchema),
  ),
});

export type InstanceReport = z.infer<typeof instanceReportSchema>;
type TestLists = z.infer<typeof testListsSchema>;

/** As much of an instance as grading a log needs. */
export interface Expectation {
  instance_id: string;
  log_parser: string;
  FAIL_TO_PASS: string[];
  PASS_TO_PASS: string[];
}

export interface GradedLog {
  report: InstanceReport;
  /** Listed tests that block a resolution: all of them when the log cannot be used. */
  failedTests: string[];
  /** Why the log cannot be used. */
  flaw: string | null;
}

type Statuses = ReadonlyMap<string, string>;

/** The verdict of the official harness, version 5, on a test log. */
export function gradeLog(instance: Expectation, log: string): GradedLog {
  const statuses = readStatuses(instance.log_parser, log);
  const report = { patch_is_None: false, patch_exists: true, patch_successfully_applied: false, resolved: false };
  if (typeof statuses === 'string') {
    return { report, failedTests: [...instance.FAIL_TO_PASS, ...instance.PASS_TO_PASS], flaw: statuses };
  }
  const lists = {
    FAIL_TO_PASS: sortTests(instance.FAIL_TO_PASS, statuses, 'failure'),
    PASS_TO_PASS: sortTests(instance.PASS_TO_PASS, statuses, 'success'),
    FAIL_TO_FAIL: { success: [], failure: [] },
    PASS_TO_FAIL: { success: [], failure: [] },
  };
  const failedTests = [...lists.FAIL_TO_PASS.failure, ...lists.PASS_TO_PASS.failure];
  const resolved = failedTests.length === 0;
  return {
    report: { ...report, patch_successfully_applied: true, resolved, tests_status: lists },
    failedTests,
    flaw: null,
  };
}

/** Gives each test's status, or else the reason why the log cannot be used. */
function readStatuses(parser: string, log: string): Statuses | string {
  const fault = FAULT_MARKER.exec(log);
  if (fault) return `the log says "${fault[1]}"`;
  const isFramed = log.includes(START_MARKER) && log.includes(END_MARKER);
  const isPlainOutput = !findLogFormat(parser).needsMarkers && !log.includes(START_MARKER);
  if (!isFramed && !isPlainOutput) return `the log lacks the line "${START_MARKER}" or "${END_MARKER}"`;

  const framedPart = isFramed ? log.split(START_MARKER, 2)[1]!.split(END_MARKER, 1)[0]! : '';
  let statuses = parseLog(parser, framedPart);
  // The markers are written to standard error, so results can land outside them.
  if (statuses.size === 0) statuses = parseLog(parser, log);
  if (statuses.size === 0) return `${parser} finds no test result in the log`;

  const exitCode = Number(EXIT_CODE_LINE.exec(log)?.[1] ?? 0);
  if (exitCode === 0 || [...statuses.values()].some(isFailing)) return statuses;
  return `the test command ended with code ${exitCode}, yet the log shows no failure`;
}

/** A test with an unknown status is in neither list. */
function sortTests(tests: readonly string[], statuses: Statuses, ifSkipped: keyof TestLists): TestLists {
  const lists: TestLists = { success: [], failure: [] };
  for (const test of tests) {
    const status = statuses.get(test) ?? statusOfCutId(test, statuses);
    if (isPassing(status)) lists.success.push(test);
    else if (status === 'SKIPPED') lists[ifSkipped].push(test);
    else if (status === undefined || isFailing(status)) lists.failure.push(test);
  }
  return lists;
}

/** An id that was cut inside its brackets matches every test that starts with it, provided that they agree. */
function statusOfCutId(test: string, statuses: Statuses): string | undefined {
  if (test.split('[').length <= test.split(']').length) return undefined;
  const matches = [...statuses].filter(([id]) => id.startsWith(test)).map(([, status]) => status);
  return new Set(matches.map(isPassing)).size === 1 ? matches[0] : undefined;
}

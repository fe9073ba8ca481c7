import { type Failure, type Tool, describeExecution, testsTool } from '@swarph/agent';
import { listSome } from '@swarph/base';
import type { ToolCall } from '@swarph/models';
import { type Execution, diffOf, parsePatchFiles } from '@swarph/workspace';
import { runTests } from '../../grade/index.ts';
import { type Changes, sortChanges } from '../jobs/changes.ts';
import type { Checkout } from '../jobs/job-context.ts';
import type { SolveJob } from '../jobs/job.ts';

/** Judges a fix inside the loop. It works in clean checkouts, so nothing else that the model did can sway it. */
export interface Verifier {
  /** Tells the implementer how its work is checked. */
  note: string;
  tools: Tool[];
  onCall?: (call: ToolCall) => void;
  /** The test files that bear on a fix. None means the instance's own test command. */
  listTestFiles(fix: string): Promise<string[]>;
  describeTests(fix: string): Promise<string[]>;
  /** Runs test files on the code as it was. */
  runBaseline?(files: readonly string[]): Promise<ExistingTestRun>;
  /** A sentence for each time that the model marked tests as outdated. */
  listOutdated(): string[];
  /** Whether the reproduction among the scratch files passes with the fix. */
  reproduces?(changes: Changes): Promise<boolean>;
  verify(changes: Changes): Promise<Failure | null>;
}

export interface ExistingTestRun extends Execution {
  passed: Set<string>;
  failed: Set<string>;
}

/** By default pytest runs no test at all once a module cannot be collected. */
const KEEP_GOING = 'export PYTEST_ADDOPTS="$PYTEST_ADDOPTS --continue-on-collection-errors"\n';

/** Runs tests that are in the checkout. The output is fit for a model to see. */
export async function runExistingTests(
  checkout: Checkout,
  job: SolveJob,
  files: readonly string[],
): Promise<ExistingTestRun> {
  const workspace = { ...checkout.workspace, prelude: checkout.workspace.prelude + KEEP_GOING };
  const { execution, statuses } = await runTests(workspace, job.instance, files, {
    timeoutMs: checkout.commandTimeoutMs,
  });
  // The official parsers of pytest also take a captured line such as `ERROR root:a.py:7` for a test.
  const isPytest = [...statuses.keys()].some((test) => test.includes('.py::'));
  const results = [...statuses].filter(([test]) => !isPytest || /\.py(::|$)/.test(test));
  const testsThat = (...wanted: string[]): Set<string> =>
    new Set(results.filter(([, status]) => wanted.includes(status)).map(([test]) => test));
  return {
    ...execution,
    output: secretsIn(job).reduce(
      (text, secret) => text.replaceAll(secret, '[not in this checkout]'),
      execution.output,
    ),
    passed: testsThat('PASSED', 'XFAIL'),
    failed: testsThat('FAILED', 'ERROR'),
  };
}

/** A row's test command may name hidden tests, and the runner would then echo them. */
function secretsIn({ instance, rules }: SolveJob): string[] {
  if (rules.tests === 'visible') return [];
  const newFiles = parsePatchFiles(instance.test_patch).filter(({ status }) => status === 'added');
  const names = [...instance.FAIL_TO_PASS, ...newFiles.map(({ path }) => path)];
  return names.filter((name) => name !== '' && instance.test_command?.includes(name));
}

/** Without a verifier, as for a diagnoser, there are no usual files. */
export function runTestsTool(checkout: Checkout, job: SolveJob, verifier?: Verifier): Tool {
  return testsTool(async (named) => {
    const files =
      named.length > 0 || !verifier
        ? named
        : await verifier.listTestFiles(sortChanges(await diffOf(checkout.workspace)).fix);
    if (files.length === 0 && !job.instance.test_command) return 'Name the test files: the whole suite is too slow.';
    const run = await runExistingTests(checkout, job, files);
    const { passed, failed, exitCode } = run;
    const secrets = secretsIn(job);
    const names = [...failed].filter((test) => !secrets.some((secret) => test.includes(secret)));
    const lines = [
      ...(named.length === 0 && files.length > 0 ? [`Ran ${files.join(', ')}.`] : []),
      `${passed.size} passed, ${failed.size} failed${names.length > 0 ? `: ${listSome(names, 10)}` : '.'}`,
    ];
    if (exitCode === 0 && passed.size + failed.size === 0) lines.push('No test ran. Name whole test files.');
    const before = names.length > 0 ? await verifier?.runBaseline?.(files) : undefined;
    const old = names.filter((test) => before?.failed.has(test));
    if (old.length > 0) lines.push(`These fail without your change too, and do not block it: ${listSome(old, 10)}`);
    // Every later turn pays for the output again, and a list of passes tells nothing.
    const isAllPassed = exitCode === 0 && passed.size > 0 && failed.size === 0;
    return [...lines, ...(isAllPassed ? [] : [describeExecution(run, checkout.commandTimeoutMs)])].join('\n');
  });
}

import { posix } from 'node:path';
import { type Finding, SwarphError, listSome } from '@swarph/base';
import { type Execution, type PatchFile, type Workspace, parsePatchFiles, withWorkspace } from '@swarph/workspace';
import { type Failure, classifyFailure } from '../loop/failure.ts';
import { runScript } from '../tools/shell.ts';
import { keepEnds, keepFailures } from '../tools/long-output.ts';
import { findProductCode } from './product-code.ts';
import { openTree } from './static/tree.ts';
import { isRunnerConfig, isTestPath, shadowsRunner } from './test-paths.ts';

/** The user's command that builds and tests. */
export interface VerifyCommand {
  command: string;
  timeoutMs: number;
  /** The change is meant to alter what the tests expect, so a failure of the original ones only warns. */
  acceptTestChanges?: boolean;
}

/** Makes a fresh workspace each time, so that no run sees what an earlier one, or an agent, left behind. */
export type OpenWorkspace = () => Promise<Workspace>;

export interface PatchUnderTest {
  /** As git writes it, with `--binary` and no renames. */
  patch: string;
  hadTests: boolean;
  openBefore: OpenWorkspace;
  openAfter: OpenWorkspace;
}

export interface RuntimeResult {
  findings: Finding[];
  /** For a repair request. Null is a pass. */
  failure: Failure | null;
}

export const PASSED_BEFORE: Finding = {
  gate: 'runtime',
  rule: 'runtime/passed-before',
  severity: 'warning',
  message: 'The command passed before the change, so it shows that nothing broke, not that the goal is met.',
};

const MISSING_PROGRAM = /: (command )?not found$|python[\d.]*: No module named \w+$/m;
/** npx tries to download a runner that is not installed, and the sandbox has no network. */
const MISSING_PACKAGE =
  /^npm (ERR!|error) .*(EAI_AGAIN|ENOTFOUND|ENETUNREACH|ENOTCACHED|ECONNREFUSED|missing packages|determine executable)/m;
const TEST_SCRIPT =
  /(^|\/)(scripts?|bin|\.?ci|tools)\/(run[-_]?)?(tests?|checks?|verify|ci)(\.(sh|bash))?$|^(checks?|verify|ci)\.sh$/;
/** Any other file that a command names may be the very code that it checks. */
const NAMED_LIKE_A_CHECK = /(^|[/._-])(tests?|checks?|verify|spec|ci)([._-][^/]*)?$/i;
const TASK_FILES: Record<string, RegExp> = { make: /(^|\/)(GNUm|[Mm])akefile$/, just: /^\.?justfile$/i };
const MOST_OUTPUT_CHARACTERS = 2000;

function runIn(workspace: Workspace, { command, timeoutMs }: VerifyCommand): Promise<Execution> {
  return runScript({ workspace, prelude: '', commandTimeoutMs: timeoutMs }, command);
}

function run(open: OpenWorkspace, verify: VerifyCommand): Promise<Execution> {
  return withWorkspace(open(), (workspace) => runIn(workspace, verify));
}

function lacksProgram({ exitCode, output }: Execution): boolean {
  if (exitCode !== 0 && MISSING_PACKAGE.test(output)) return true;
  const [said = ''] = MISSING_PROGRAM.exec(output) ?? [];
  return said.startsWith('python') ? exitCode === 1 : said !== '' && exitCode === 127;
}

/** Whether the command passes with no change. One whose program the sandbox lacks says nothing of any change. */
export async function passesBefore(open: OpenWorkspace, verify: VerifyCommand): Promise<boolean> {
  const execution = await run(open, verify);
  if (!lacksProgram(execution)) return execution.exitCode === 0;
  throw new SwarphError(
    `--verify cannot run in a fresh checkout. Install what it needs with --allow-setup, --setup, --env or --image.\n${keepEnds(execution.output.trim(), 500)}`,
  );
}

/** The changes to tests and runners. New files that the command names stay, or it could not pass. */
function testChangesIn(patch: string, command: string): PatchFile[] {
  const words = new Set(command.split(/[\s;&|'"=]+|::/).map((word) => posix.normalize(word)));
  const isRunByCommand = (path: string): boolean =>
    (words.has(path) && NAMED_LIKE_A_CHECK.test(path)) ||
    Object.entries(TASK_FILES).some(([program, name]) => words.has(program) && name.test(path));
  return parsePatchFiles(patch).filter(({ path, status }) =>
    status === 'added'
      ? (isTestPath(path) || isRunnerConfig(path) || shadowsRunner(path)) && !words.has(path)
      : isTestPath(path) || isRunnerConfig(path) || TEST_SCRIPT.test(path) || isRunByCommand(path),
  );
}

async function undo(workspace: Workspace, changes: readonly PatchFile[]): Promise<void> {
  const stdin = changes.map(({ text }) => text).join('');
  const { exitCode, output } = await workspace.exec('git apply --reverse --whitespace=nowarn', {
    stdin,
    timeoutMs: 60_000,
  });
  if (exitCode !== 0) throw new SwarphError(`cannot put the original tests back: ${output.trim()}`);
}

function failed(rule: string, summary: string, execution: Execution, file?: string): RuntimeResult {
  const message = `${summary}\n${keepFailures(execution.output.trim(), MOST_OUTPUT_CHARACTERS)}`.trim();
  return {
    findings: [{ gate: 'runtime', rule: `runtime/${rule}`, severity: 'error', message, file }],
    failure: classifyFailure(summary, execution),
  };
}

/** Runs the command on the changed code; then, if the patch touches tests, again with the tests as they were. */
export async function runRuntimeGate(candidate: PatchUnderTest, verify: VerifyCommand): Promise<RuntimeResult> {
  const endingOf = ({ exitCode }: Execution): string =>
    exitCode === null ? `did not end in ${verify.timeoutMs / 1000} s` : `failed with exit code ${exitCode}`;

  const asChanged = await run(candidate.openAfter, verify);
  if (lacksProgram(asChanged)) await passesBefore(candidate.openBefore, verify);
  if (asChanged.exitCode !== 0) return failed('failed', `The verification ${endingOf(asChanged)}.`, asChanged);

  // A project's first tests have no originals, and most runners fail when they find none.
  const changes = testChangesIn(candidate.patch, verify.command).filter(
    ({ status }) => candidate.hadTests || status !== 'added',
  );
  if (changes.length === 0) return { findings: [], failure: null };
  const original = await withWorkspace(candidate.openAfter(), async (workspace) => {
    const product = await findProductCode(openTree(workspace), parsePatchFiles(candidate.patch));
    const tests = changes.filter(({ path }) => !product.has(path) || isRunnerConfig(path));
    if (tests.length === 0) return undefined;
    await undo(workspace, tests);
    return { paths: tests.map(({ path }) => path), asBefore: await runIn(workspace, verify) };
  });
  if (!original || original.asBefore.exitCode === 0) return { findings: [], failure: null };

  const { paths, asBefore } = original;
  const summary = `The verification passes only with the edits to ${listSome(paths)}: with the original tests it ${endingOf(asBefore)}.`;
  const result = failed('original-tests', summary, asBefore, paths[0]);
  if (!verify.acceptTestChanges) return result;
  return { findings: result.findings.map((finding) => ({ ...finding, severity: 'warning' })), failure: null };
}

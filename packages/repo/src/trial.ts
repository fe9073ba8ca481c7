import { copyFileSync, existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Finding, SwarphError, fileError } from '@swarph/base';
import { describeCause } from '@swarph/runs';
import { type Workspace, listPatchPaths } from '@swarph/workspace';
import { PASSED_BEFORE, STATIC_GATES, isTestPath, passesBefore, runRuntimeGate } from '@swarph/agent';
import { type GoalAttempt, type GoalSpec, attemptGoal, critiqueAttempt, gatherFindings } from './attempt.ts';
import { allowing } from './guard/path-guard.ts';
import { findRepository, hasUncommittedWork, pathsAt } from './local-repository.ts';
import { type TrialReport, saveReport, statusesOf } from './reports.ts';
import {
  type RepositoryContext,
  type RepositoryOptions,
  noteOutcome,
  verifyCommandFor,
  withRepositoryRun,
} from './context.ts';
import { type Goal, topGoal } from './goals.ts';

export interface TrialOptions extends RepositoryOptions {
  model: string;
  goal?: string;
  /** A goals file, in place of `goals.yaml`. */
  goals?: string;
  allow?: string[];
}

const GATES = ['guard', ...STATIC_GATES, 'runtime', 'claims'];

async function specifyGoal(
  context: RepositoryContext,
  chosen: Pick<Goal, 'goal' | 'allow' | 'verify'>,
  options: TrialOptions,
): Promise<GoalSpec> {
  const { repository } = context;
  const { allow = chosen.allow, verify: command = chosen.verify } = options;
  if (!chosen.goal.trim()) throw new SwarphError('--goal is empty. Say what the model is to do.');
  if (!allow?.length) throw new SwarphError("say which paths the model may change, such as --allow 'src/**'.");
  if (!command?.trim()) throw new SwarphError("say how the work is checked, such as --verify 'npm test'.");

  const commit = repository.head;
  const paths = await pathsAt(repository, commit);
  const isAllowed = allowing(allow);
  if (!paths.some(isAllowed)) {
    context.run.warn(
      "--allow matches no file at HEAD, so only new ones may be written. It starts at the repository's root.",
    );
  }
  const hadTests = paths.some(isTestPath);
  const openBefore = () => context.open({ commit });
  const check: GoalSpec['check'] = (patch) => {
    const openAfter = () => context.open({ commit, basePatch: patch });
    return runRuntimeGate({ patch, hadTests, openBefore, openAfter }, verifyCommandFor(context, command));
  };
  return { goal: chosen.goal, allow, isAllowed, command, check };
}

/** Tries a model on one goal, in a private checkout of HEAD that is kept afterwards. */
export async function runTrial(options: TrialOptions): Promise<TrialReport> {
  const repository = await findRepository(options.path, options.env);
  const chosen: Pick<Goal, 'goal' | 'allow' | 'verify'> =
    options.goal === undefined ? await topGoal(repository, options.goals) : { goal: options.goal };
  return withRepositoryRun(
    repository,
    { kind: 'trial', subject: chosen.goal, models: [options.model] },
    options,
    async (context) => tryGoal(context, await specifyGoal(context, chosen, options)),
  );
}

async function tryGoal(context: RepositoryContext, spec: GoalSpec): Promise<TrialReport> {
  const { repository, run } = context;
  const commit = repository.head;
  context.showStatus('starting');
  const sandbox = await context.sandbox();
  if (await hasUncommittedWork(repository)) run.warn('Uncommitted work is not in the trial, which starts from HEAD.');
  context.showStatus('verifying HEAD');
  const passedBefore = await passesBefore(() => context.open({ commit }), verifyCommandFor(context, spec.command));
  if (passedBefore) {
    run.warn('--verify passes at HEAD already, so a pass shows that nothing broke, not that the goal is met.');
  }

  const { goal, allow, command } = spec;
  const agent = context.createAgent(['trial', commit, goal, allow, command], { subject: goal, step: 'implement' });
  const workspace = await context.open({ commit });
  const errors: string[] = [];
  let attempt: GoalAttempt | undefined;
  let findings: Finding[] = [];
  try {
    const made = await attemptGoal(context, agent, workspace, spec);
    findings = [...(await gatherFindings(made, workspace)), ...(passedBefore ? [PASSED_BEFORE] : [])];
    attempt = made;
  } catch (error) {
    errors.push(describeCause(error, context.options.signal));
  }
  const kept = await keepTrial(context, workspace, agent.journalFile, attempt?.diff);

  const files = listPatchPaths(attempt?.diff ?? '');
  const verified = attempt?.failure === null;
  const verdict = attempt && critiqueAttempt(findings, attempt.failure);
  if (attempt && verdict) {
    context.dropJournals();
    const lesson = verified ? attempt.finalMessage : verdict.flags.join(' ');
    await noteOutcome(context, {
      kind: 'trial',
      subject: goal,
      outcome: verified ? 'verified' : 'not verified',
      lesson,
      files,
    });
  }
  return saveReport(context, { outcome: attempt ? (verified ? 'passed' : 'rejected') : 'not-run', errors }, {
    version: 1,
    verified,
    goal,
    allow: [...allow],
    verify: command,
    sandbox: sandbox.name,
    ...kept,
    files,
    violations: attempt?.violations.flatMap(({ file }) => file ?? []) ?? [],
    gates: attempt
      ? { ...statusesOf(GATES, findings), ...(!attempt.runtime && { runtime: 'skipped' }) }
      : Object.fromEntries(GATES.map((gate) => [gate, 'not-run'])),
    findings,
    critique: verdict ?? null,
    repairs: attempt?.repairs ?? 0,
    ending: attempt?.ending ?? null,
  } satisfies Partial<TrialReport>);
}

/** Closes the workspace, and keeps its checkout as it is, with the patch and the trajectory beside it. */
async function keepTrial(
  { run: { folder } }: RepositoryContext,
  workspace: Workspace,
  journalFile: string,
  diff: string | undefined,
): Promise<Pick<TrialReport, 'workdir' | 'patch_file'>> {
  const [workdir, patchFile] = [join(folder, 'checkout'), join(folder, 'patch.diff')];
  try {
    mkdirSync(folder, { recursive: true });
    await workspace.onHost(async ({ tree }) => existsSync(tree) && renameSync(tree, workdir));
    if (existsSync(journalFile)) copyFileSync(journalFile, join(folder, 'trajectory.jsonl'));
    if (diff !== undefined) writeFileSync(patchFile, diff);
    return { workdir, patch_file: diff === undefined ? null : patchFile };
  } catch (error) {
    throw fileError('write', folder, error);
  } finally {
    await workspace.close();
  }
}

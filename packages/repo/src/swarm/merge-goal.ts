// One goal of a swarm, from its first attempt to its commit.
import {
  type Failure,
  NO_CHANGE,
  PASSED_BEFORE,
  type RuntimeResult,
  describeFailedPatch,
  describeTakeover,
  diagnose,
  passesBefore,
  wrapInTag,
} from '@swarph/agent';
import { type Finding, SwarphError, shorten } from '@swarph/base';
import type { AgentStep, RunModel } from '@swarph/runs';
import { listPatchPaths, withWorkspace } from '@swarph/workspace';
import { attemptGoal, critiqueAttempt, gatherFindings } from '../attempt.ts';
import { noteOutcome, toolContextFor, verifyCommandFor } from '../context.ts';
import { allowing } from '../guard/path-guard.ts';
import type { GoalResult } from '../reports.ts';
import type { BacklogGoal } from './backlog.ts';
import { GOAL_TRAILER, findMergedGoals } from './integration-branch.ts';
import { type Swarm, listChecks, openCommit, verifyCommit } from './swarm.ts';

const MOST_MERGE_REPAIRS = 2;
const CONFLICT: Failure = {
  class: 'build',
  summary: 'The patch conflicts with a goal that was merged meanwhile.',
  output: '',
};
/** A patch, with the evidence on it. */
interface Candidate {
  model: RunModel;
  /** The commit that it was made on. */
  base: string;
  patch: string;
  failure: Failure | null;
  findings: Finding[];
  finalMessage: string;
}

export interface GoalEnding extends Pick<
  GoalResult,
  'state' | 'reason' | 'commit' | 'findings' | 'critique' | 'merge_repairs'
> {
  patch: string;
}

export async function mergeGoal(swarm: Swarm, goal: BacklogGoal): Promise<GoalEnding> {
  // A goal that is done again after the user undid it must not start from its old base.
  const undone = (await findMergedGoals(swarm.branch.gitDir, await swarm.branch.tip())).get(goal.key) ?? '';
  const pinBase = (round: number): Promise<string> => swarm.branch.pinTip(`${goal.signature}${undone}-${round}`);
  let change = await makeFirstChange(swarm, goal, await pinBase(0));
  for (let repairs = 0; ; repairs += 1) {
    const { patch, findings } = change;
    const critique = critiqueAttempt(findings, change.failure);
    const ending = { patch, findings, critique, merge_repairs: repairs, commit: null };
    if (change.failure)
      return remember(swarm, goal, change, {
        ...ending,
        state: 'rejected',
        reason: describeRejection(change.failure, findings),
      });
    const decision = await swarm.decide(goal.id, patch, critique.flags.length > 0);
    if (decision !== 'merge')
      return {
        ...ending,
        state: decision,
        reason: [...(decision === 'rejected' ? ['A person turned it down.'] : []), ...critique.flags].join(' '),
      };

    swarm.context.showStatus('waiting to merge');
    const merged = await swarm.mergeQueue(() => merge(swarm, goal, change));
    if (typeof merged === 'string')
      return remember(swarm, goal, change, { ...ending, state: 'merged', reason: null, commit: merged });
    if (repairs === MOST_MERGE_REPAIRS) return { ...ending, state: 'rejected', reason: merged.summary };
    const notes = [
      'Your first patch passed by itself. Other work has been merged since, ' +
        'and the checkout now holds that work, without your patch. Make your change again, so that both hold.',
      ...describeFailedPatch(patch, merged),
    ];
    const base = await pinBase(repairs + 1);
    const repaired = await makeChange(swarm, goal, { model: change.model, step: 'repair', base, notes });
    change = {
      ...repaired,
      findings: [...repaired.findings, ...findings.filter((finding) => finding === PASSED_BEFORE)],
    };
  }
}

function describeRejection({ summary }: Failure, findings: readonly Finding[]): string {
  const mayBeMet = summary === NO_CHANGE.summary && findings.includes(PASSED_BEFORE);
  return mayBeMet ? `${summary} Its check passes already: if the goal is met, give it \`status: done\`.` : summary;
}

async function makeFirstChange(swarm: Swarm, goal: BacklogGoal, base: string): Promise<Candidate> {
  const { context, implementer, escalateTo } = swarm;
  context.showStatus('verifying the base');
  const passedBefore = await passesBefore(() => openCommit(swarm, base), verifyCommandFor(context, goal.verify));
  const diagnosis = await diagnoseGoal(swarm, goal, base);
  let change = await makeChange(swarm, goal, { model: implementer, step: 'implement', base, diagnosis });
  if (change.failure && escalateTo) {
    const notes = describeTakeover(change.patch, change.failure);
    change = await makeChange(swarm, goal, { model: escalateTo, step: 'escalate', base, diagnosis, notes });
  }
  return { ...change, findings: passedBefore ? [...change.findings, PASSED_BEFORE] : change.findings };
}

async function diagnoseGoal(swarm: Swarm, { id, goal }: BacklogGoal, base: string): Promise<string | undefined> {
  const { context, diagnoser } = swarm;
  if (!diagnoser) return undefined;
  context.showStatus('diagnose');
  const agent = context.createAgent(
    ['swarm', 'diagnose', await swarm.branch.hashFiles(base, swarm.goalsFile), goal],
    { subject: id, step: 'diagnose' },
    diagnoser,
  );
  return withWorkspace(openCommit(swarm, base), (workspace) =>
    diagnose(agent, toolContextFor(context, workspace), { problem: goal }),
  );
}

interface Assignment {
  model: RunModel;
  step: AgentStep;
  base: string;
  diagnosis?: string;
  notes?: string[];
}

async function makeChange(
  swarm: Swarm,
  own: BacklogGoal,
  { model, step, base, diagnosis, notes = [] }: Assignment,
): Promise<Candidate> {
  const { context, branch } = swarm;
  const { id, goal, allow, verify: command } = own;
  const others = (await listChecks(swarm, base)).filter((other) => other !== command);
  const kept =
    others.length > 0
      ? ['These check work that is merged already, and must still pass:', wrapInTag('commands', others.join('\n'))]
      : [];
  async function check(patch: string): Promise<RuntimeResult> {
    const commit = await branch.commitPatch(base, patch);
    if (commit === undefined)
      throw new SwarphError('the patch does not apply to the commit, as set-up changed the same files.');
    return verifyCommit(swarm, base, commit, [command, ...others]);
  }

  // An edit to another goal makes a new commit, and must not make this one be paid for again.
  const files = await branch.hashFiles(base, swarm.goalsFile);
  const agent = context.createAgent(['swarm', step, files, goal, allow, command], { subject: id, step }, model);
  const spec = { goal, allow, isAllowed: allowing(allow), command, diagnosis, notes: [...kept, ...notes], check };
  return withWorkspace(openCommit(swarm, base), async (workspace) => {
    const attempt = await attemptGoal(context, agent, workspace, spec);
    const { diff: patch, failure, finalMessage } = attempt;
    return { model, base, patch, failure, finalMessage, findings: await gatherFindings(attempt, workspace) };
  });
}

/** Gives the new tip, or why the change cannot go on the present one. */
async function merge(swarm: Swarm, goal: BacklogGoal, change: Candidate): Promise<string | Failure> {
  const { context, branch } = swarm;
  context.showStatus('merging');
  const tip = await branch.tip();
  const commands = [...new Set([goal.verify, ...(await listChecks(swarm, tip))])];
  const commit = await branch.commitPatch(tip, change.patch, commitMessageOf(goal, change, commands));
  if (commit === undefined) return CONFLICT;
  // On the tip that it was made on, the merged tree is the very one that was verified.
  const { failure } = tip === change.base ? { failure: null } : await verifyCommit(swarm, tip, commit, commands);
  if (failure) return failure;
  await branch.advanceTo(commit);
  return commit;
}

/** It holds what was observed, and none of the model's own words. */
function commitMessageOf(
  { goal, key }: BacklogGoal,
  { model, findings }: Candidate,
  commands: readonly string[],
): string {
  const { score, decision, flags } = critiqueAttempt(findings, null);
  const subject = shorten(goal.split('\n')[0]!, 72);
  const listed = (lines: readonly string[]): string[] => lines.map((line) => `- ${line.replace(/\p{Cc}+/gu, ' ')}`);
  return [
    subject,
    ...(subject === goal ? [] : [goal]),
    ['These passed on a fresh checkout of this commit:', ...listed(commands)].join('\n'),
    [`The critic gave ${score} of 100 (${decision}).`, ...listed(flags)].join('\n'),
    `Swarph-Model: ${model.spec.label}\n${GOAL_TRAILER}: ${key}\n`,
  ].join('\n\n');
}

async function remember(
  { context }: Swarm,
  { goal }: BacklogGoal,
  { patch, finalMessage }: Candidate,
  ending: GoalEnding,
): Promise<GoalEnding> {
  await noteOutcome(context, {
    kind: 'trial',
    subject: goal,
    outcome: ending.reason === null ? 'verified' : 'not verified',
    lesson: ending.reason ?? finalMessage,
    files: listPatchPaths(patch),
  });
  return ending;
}

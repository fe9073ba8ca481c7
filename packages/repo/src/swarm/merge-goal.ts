// One goal of a swarm, from its first attempt to its commit.
import {
  type Failure,
  PASSED_BEFORE,
  type RuntimeResult,
  describeFailedPatch,
  describeTakeover,
  diagnose,
  passesBefore,
  wrapInTag,
} from '@swarph/agent';
import { type Finding, SwarphError, listSome, shorten } from '@swarph/base';
import type { AgentStep, RunModel } from '@swarph/runs';
import { listPatchPaths, parsePatchFiles, withWorkspace } from '@swarph/workspace';
import { attemptGoal, critiqueAttempt, gatherFindings } from '../attempt.ts';
import { noteOutcome, toolContextFor, verifyCommandFor } from '../context.ts';
import { allowing } from '../guard/path-guard.ts';
import type { GoalResult } from '../reports.ts';
import type { BacklogGoal } from './backlog.ts';
import { GOAL_TRAILER, findMergedGoals } from './integration-branch.ts';
import { isConflictMarker } from './merge-trees.ts';
import { type Swarm, listChecks, openCommit, verifyCommit } from './swarm.ts';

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
  const stopped = await findStop(swarm, goal, change, 0);
  if (stopped) return stopped;

  // A repair keeps its place in the queue. No other goal can merge meanwhile, so it cannot conflict again.
  // Only a repair that an earlier command made on an older tip needs a further one.
  swarm.context.showStatus('waiting to merge');
  return swarm.mergeQueue(async () => {
    for (let repairs = 0; ; repairs += 1) {
      const merged = await merge(swarm, goal, change);
      if (typeof merged === 'string')
        return remember(swarm, goal, change, {
          ...evidenceOn(change, repairs),
          state: 'merged',
          reason: null,
          commit: merged,
        });
      change = await repairMerge(swarm, goal, change, await pinBase(repairs + 1), merged);
      const stop = await findStop(swarm, goal, change, repairs + 1);
      if (stop) return stop;
    }
  });
}

function evidenceOn({ patch, findings, failure }: Candidate, repairs: number) {
  return { patch, findings, critique: critiqueAttempt(findings, failure), merge_repairs: repairs, commit: null };
}

/** How the goal ends, if this patch may not merge. */
async function findStop(
  swarm: Swarm,
  goal: BacklogGoal,
  change: Candidate,
  repairs: number,
): Promise<GoalEnding | undefined> {
  const evidence = evidenceOn(change, repairs);
  if (change.failure) {
    const mayBeMet = change.patch === '' && change.findings.includes(PASSED_BEFORE);
    const advice = mayBeMet ? ' Its check passes already: if the goal is met, give it `status: done`.' : '';
    return remember(swarm, goal, change, { ...evidence, state: 'rejected', reason: change.failure.summary + advice });
  }
  const { flags } = evidence.critique;
  const decision = await swarm.decide({
    scope: swarm.context.repository.root,
    id: goal.id,
    patch: change.patch,
    isFlagged: flags.length > 0,
  });
  if (decision === 'accepted') return undefined;
  const reasons = [
    ...(decision === 'rejected' ? ['A person turned it down.'] : []),
    ...(repairs > 0 ? ['This is a new patch, as the first did not merge.'] : []),
    ...flags,
  ];
  return { ...evidence, state: decision, reason: reasons.join(' ') };
}

/** The model starts from all of its patch that merges, so only the conflict is left to it. */
async function repairMerge(
  swarm: Swarm,
  goal: BacklogGoal,
  change: Candidate,
  base: string,
  failure: Failure,
): Promise<Candidate> {
  const { commit, marked, unmerged } = await swarm.branch.rebase(await commitOf(swarm, change), base);
  const notes = [
    'Your first patch passed by itself. Other work has been merged since. ' +
      'The checkout now holds that work, with your patch merged into it. Change only what is needed for both to hold.',
    ...(marked.length > 0 ? [`Resolve the conflict markers in ${marked.join(', ')}.`] : []),
    ...(unmerged.length > 0 ? [`Your change to ${unmerged.join(', ')} could not be merged. Make it again.`] : []),
    ...describeFailedPatch(change.patch, failure),
  ];
  const startingPatch = await swarm.branch.diff(base, commit);
  const repaired = await makeChange(swarm, goal, { model: change.model, step: 'repair', base, notes, startingPatch });
  const carried = change.findings.filter((finding) => finding === PASSED_BEFORE);
  return { ...repaired, findings: [...repaired.findings, ...carried] };
}

async function commitOf({ branch }: Swarm, { base, patch }: Pick<Candidate, 'base' | 'patch'>): Promise<string> {
  const commit = await branch.commitPatch(base, patch);
  if (commit === undefined)
    throw new SwarphError('the patch does not apply to the commit, as set-up changed the same files.');
  return commit;
}

function conflictIn(paths: readonly string[]): Failure {
  return { class: 'build', summary: `A conflict with merged work is unresolved in ${listSome(paths)}.`, output: '' };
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
  startingPatch?: string;
}

async function makeChange(
  swarm: Swarm,
  own: BacklogGoal,
  { model, step, base, diagnosis, notes = [], startingPatch }: Assignment,
): Promise<Candidate> {
  const { context, branch } = swarm;
  const { id, goal, allow, verify: command } = own;
  const others = (await listChecks(swarm, base)).filter((other) => other !== command);
  const kept =
    others.length > 0
      ? ['These check work that is merged already, and must still pass:', wrapInTag('commands', others.join('\n'))]
      : [];
  async function check(patch: string): Promise<RuntimeResult> {
    // The goal's check may never read the file, as with a changelog.
    const marked = parsePatchFiles(patch).filter(({ added }) => added.some(({ text }) => isConflictMarker(text)));
    if (marked.length > 0) return { findings: [], failure: conflictIn(marked.map(({ path }) => path)) };
    return verifyCommit(swarm, base, await commitOf(swarm, { base, patch }), [command, ...others]);
  }

  // An edit to another goal makes a new commit, and must not make this one be paid for again.
  const files = await branch.hashFiles(base, swarm.goalsFile);
  const job = ['swarm', step, files, goal, allow, command, ...(startingPatch ? [startingPatch] : [])];
  const agent = context.createAgent(job, { subject: id, step }, model);
  const spec = { goal, allow, isAllowed: allowing(allow), command, diagnosis, notes: [...kept, ...notes], check };
  return withWorkspace(openCommit(swarm, base), async (workspace) => {
    const attempt = await attemptGoal(context, agent, workspace, { ...spec, startingPatch });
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
  const message = commitMessageOf(goal, change, commands);
  const { commit, marked, unmerged } = await branch.rebase(await commitOf(swarm, change), tip, message);
  if (marked.length + unmerged.length > 0) return conflictIn([...marked, ...unmerged]);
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
    outcome: ending.state === 'merged' ? 'verified' : 'not verified',
    lesson: ending.reason ?? finalMessage,
    files: listPatchPaths(patch),
  });
  return ending;
}

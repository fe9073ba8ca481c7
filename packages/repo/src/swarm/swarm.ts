// A swarm while it runs, and the checks on its commits.
import { type Decider, type RuntimeResult, isTestPath, passesBefore, runRuntimeGate } from '@swarph/agent';
import { type Finding, groupBy, listSome, quote } from '@swarph/base';
import type { RunModel } from '@swarph/runs';
import type { Workspace } from '@swarph/workspace';
import type { LimitFunction } from 'p-limit';
import { type RepositoryContext, verifyCommandFor } from '../context.ts';
import { pathsAt } from '../local-repository.ts';
import type { BacklogGoal } from './backlog.ts';
import { type IntegrationBranch, findMergedGoals } from './integration-branch.ts';

export interface Strategy {
  implementer: RunModel;
  diagnoser?: RunModel;
  escalateTo?: RunModel;
}

export interface Swarm extends Strategy {
  context: RepositoryContext;
  branch: IntegrationBranch;
  /** Lets one merge happen at a time. */
  mergeQueue: LimitFunction;
  /** The user's commit that was taken in last. */
  head: string;
  /** Every goal that was read, by its key. */
  goals: Map<string, BacklogGoal>;
  goalsFile: string;
  /** Whether a command passes, by the user's commit and the command. */
  checkedAtHead: Map<string, Promise<boolean>>;
  /** What a person decided of a verified patch. */
  decide: Decider;
}

export async function openCommit({ context, branch, head }: Swarm, commit: string): Promise<Workspace> {
  return context.open(await branch.revisionOf(commit, head));
}

/** The commits of the goals that are merged into a commit, by key, less those whose check fails at the user's HEAD. */
export async function findStandingGoals(swarm: Swarm, commit: string): Promise<Map<string, string>> {
  const merged = await findMergedGoals(swarm.branch.gitDir, commit);
  for (const [key, inherited] of await findMergedGoals(swarm.branch.gitDir, swarm.head)) {
    const goal = swarm.goals.get(key);
    if (merged.get(key) !== inherited || !goal?.verify || (await passesAtHead(swarm, goal.verify))) continue;
    merged.delete(key);
    const effect = goal.status === 'open' ? 'it is done again' : 'other goals need not pass it';
    swarm.context.run.warn(`The check of the merged goal ${goal.id} fails at HEAD, so ${effect}.`);
  }
  return merged;
}

function passesAtHead({ context, head, checkedAtHead }: Swarm, command: string): Promise<boolean> {
  const key = `${head} ${command}`;
  const passes =
    checkedAtHead.get(key) ?? passesBefore(() => context.open({ commit: head }), verifyCommandFor(context, command));
  checkedAtHead.set(key, passes);
  return passes;
}

/** The commands of those goals. */
export async function listChecks(swarm: Swarm, commit: string): Promise<string[]> {
  const standing = await findStandingGoals(swarm, commit);
  const goals = [...swarm.goals.values()].filter(({ key, verify }) => standing.has(key) && verify);
  return [...new Set(goals.map(({ verify }) => verify))].sort();
}

/** Runs the runtime gate for each command, up to the first that fails. */
export async function verifyCommit(
  swarm: Swarm,
  parent: string,
  commit: string,
  commands: readonly string[],
): Promise<RuntimeResult> {
  const { context, branch } = swarm;
  const candidate = {
    patch: await branch.diff(parent, commit),
    hadTests: (await pathsAt({ root: branch.gitDir }, parent)).some(isTestPath),
    openBefore: () => openCommit(swarm, parent),
    openAfter: () => openCommit(swarm, commit),
  };
  const checkedBy = groupBy(swarm.goals.values(), ({ verify }) => verify);
  const findings: Finding[] = [];
  for (const command of commands) {
    const { failure, findings: found } = await runRuntimeGate(candidate, verifyCommandFor(context, command));
    findings.push(...found);
    if (!failure) continue;
    const ids = listSome(checkedBy.get(command)?.map(({ id }) => id) ?? []);
    return {
      findings,
      failure: { ...failure, summary: `${quote(command, 200)}, the check of ${ids}: ${failure.summary}` },
    };
  }
  return { findings, failure: null };
}

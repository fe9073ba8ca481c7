import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ApprovalOptions, createDecider } from '@swarph/agent';
import { type Outcome, SwarphError, finishAll, groupBy, hashOf, listSome, quote, worstOf } from '@swarph/base';
import { type CostAttribution, type RunModel, describeCause, orWarn } from '@swarph/runs';
import pLimit from 'p-limit';
import { type RepositoryContext, type RepositoryOptions, withRepositoryRun } from '../context.ts';
import { GOALS_FILE } from '../goals.ts';
import { type LocalRepository, findBranchTip, findRepository, hasUncommittedWork } from '../local-repository.ts';
import { type GoalResult, type SwarmReport, saveReport } from '../reports.ts';
import { type BacklogGoal, type BacklogOptions, readBacklog } from './backlog.ts';
import { addBranch, checkBranchName, findMergedGoals, openIntegrationBranch } from './integration-branch.ts';
import { type Scheduler, type SchedulerOptions, createScheduler, recordEstimates } from './scheduler.ts';
import { type Strategy, type Swarm, listChecks, verifyCommit } from './swarm.ts';

const POLL_MS = 1000;

export interface SwarmOptions extends RepositoryOptions, BacklogOptions, SchedulerOptions, ApprovalOptions {
  model: string;
  diagnoseModel?: string;
  escalateModel?: string;
  /** A new branch of the user's repository, for the merged commits. */
  branch?: string;
  /** Goes on until it is interrupted or the budget is spent, and takes up goals as they are committed. */
  watch?: boolean;
}

const OUTCOMES: Record<GoalResult['state'], Outcome> = {
  merged: 'passed',
  rejected: 'rejected',
  held: 'not-run',
  blocked: 'not-run',
  'not-run': 'not-run',
};

/** The most that the open goals would cost. It calls no model, and writes nothing. */
export function estimateSwarm(options: SwarmOptions): Promise<CostAttribution> {
  return withSwarmRun(options, true, async (context, strategy, backlog) => {
    const { root, head } = context.repository;
    const gitDir = stateFolderOf(context, options);
    // Whether a goal in the user's history is done again depends on its check, which an estimate does not run.
    const inherited = await findMergedGoals(root, head);
    const merged = existsSync(gitDir) ? await findMergedGoals(gitDir, 'main') : inherited;
    const open = backlog.filter(({ status }) => status === 'open');
    const isDone = ({ key }: BacklogGoal): boolean => merged.has(key) && merged.get(key) !== inherited.get(key);
    for (const goal of open) if (!isDone(goal)) recordEstimates(context, strategy, goal);
    const ids = open.filter((goal) => !isDone(goal) && inherited.has(goal.key)).map(({ id }) => id);
    if (ids.length > 0)
      context.run.warn(
        `These goals are in your history, and cost nothing if their checks still pass: ${listSome(ids)}.`,
      );
    return context.run.costs.attribution();
  });
}

/** Works through a goals file, and merges each goal that is verified. */
export function runSwarm(options: SwarmOptions): Promise<SwarmReport> {
  return withSwarmRun(options, false, async (context, strategy, backlog) => {
    const { repository, run } = context;
    await context.sandbox();
    const branch = await openIntegrationBranch(stateFolderOf(context, options), repository);
    if (options.branch !== undefined) await checkBranchName(repository, options.branch, branch);
    if (await hasUncommittedWork(repository)) run.warn('Uncommitted work is not in the swarm, which starts from HEAD.');

    if (options.cache === false) await branch.unpinAll();
    const swarm: Swarm = {
      ...strategy,
      context,
      branch,
      mergeQueue: pLimit(1),
      head: repository.head,
      goals: new Map(),
      goalsFile: options.goals ?? GOALS_FILE,
      checkedAtHead: new Map(),
      decide: createDecider(context.run.home, options),
    };
    const soFar = createInterimReport(context);
    const scheduler = createScheduler(swarm, {
      ...options,
      onGoalEnded(result) {
        soFar.add(result);
        options.onGoalEnded?.(result);
      },
    });
    if (options.watch) await watchGoals(swarm, scheduler, options);
    else await scheduler.schedule(backlog);

    const goals = await scheduler.results();
    const notRun = groupBy(
      goals.filter(({ state }) => state === 'not-run'),
      ({ reason }) => reason,
    );
    const errors = [...notRun].map(([reason, struck]) => `${listSome(struck.map(({ id }) => id))}: ${reason}`);
    const delivered = await deliver(swarm, options, (cause) => errors.push(cause));
    if (options.branch !== undefined && delivered.bundle === null)
      run.warn(`There is no new commit, so the branch ${quote(options.branch)} was not made.`);
    const outcome = errors.length > 0 ? 'not-run' : worstOf(goals.map(({ state }) => OUTCOMES[state]));
    await soFar.saved();
    return saveReport(context, { outcome, errors }, { version: 1 as const, goals, ...delivered });
  });
}

/** Saves each goal as it ends, so that a held one can be read while the rest go on. */
function createInterimReport(context: RepositoryContext): { add(goal: GoalResult): void; saved(): Promise<unknown> } {
  const ended = new Map<string, GoalResult>();
  let saving: Promise<unknown> = Promise.resolve();
  function save(): Promise<SwarmReport> {
    const body = { version: 1 as const, finished: false, goals: [...ended.values()], bundle: null, branch: null };
    return saveReport(context, { outcome: 'not-run', errors: [] }, body);
  }
  return {
    add(goal) {
      ended.set(goal.id, goal);
      saving = saving.then(save);
    },
    saved: () => saving,
  };
}

async function withSwarmRun<Result>(
  options: SwarmOptions,
  isDryRun: boolean,
  work: (context: RepositoryContext, strategy: Strategy, backlog: BacklogGoal[]) => Promise<Result>,
): Promise<Result> {
  const { model, diagnoseModel, escalateModel, approve = [], reject = [], goals: file = GOALS_FILE } = options;
  if (options.watch && options.maxUsd === undefined)
    throw new SwarphError('--watch never ends by itself, so it needs --max-usd.');
  const repository = await findRepository(options.path, options.env);
  if (options.watch && repository.branch === null)
    throw new SwarphError('--watch follows a branch, and HEAD is detached. Check out a branch first.');
  const backlog = await readBacklog(repository, options);
  const unknown = [...approve, ...reject].find((id) => !backlog.some((goal) => goal.id === id));
  if (unknown !== undefined)
    throw new SwarphError(`no goal has the id ${quote(unknown)}. Check --approve and --reject.`);
  if (!options.watch && !backlog.some(({ status }) => status === 'open'))
    throw new SwarphError(`${file} at HEAD has no open goal. Add one and commit it.`);

  const models = [...new Set([model, diagnoseModel ?? model, escalateModel ?? model])];
  return withRepositoryRun(repository, { kind: 'swarm', subject: file, models, isDryRun }, options, (context) => {
    const find = (name?: string): RunModel | undefined =>
      name === undefined ? undefined : context.run.models[models.indexOf(name)];
    return work(
      context,
      { implementer: find(model)!, diagnoser: find(diagnoseModel), escalateTo: find(escalateModel) },
      backlog,
    );
  });
}

/** The same command finds the same folder, and so goes on where it was stopped. */
function stateFolderOf(
  { run, repository }: RepositoryContext,
  { goals = GOALS_FILE, watch, verify }: SwarmOptions,
): string {
  const command = [
    repository.root,
    watch ? repository.branch : repository.head,
    goals,
    verify,
    run.models.map(({ spec }) => spec),
  ];
  return join(run.home, 'unfinished', `${hashOf(JSON.stringify(command))}.git`);
}

/** Follows the branch on which it started, until the run is interrupted, or its model is stopped. */
async function watchGoals(swarm: Swarm, scheduler: Scheduler, options: SwarmOptions): Promise<void> {
  const { run, repository } = swarm.context;
  const signal = AbortSignal.any([
    run.caller.stops.haltOf(swarm.implementer),
    ...(options.signal ? [options.signal] : []),
  ]);
  let seen: string | null | undefined;
  let work: Promise<unknown> = Promise.resolve();
  while (!signal.aborted) {
    await orWarn(
      async () => {
        const head = await findBranchTip(repository);
        if (head === seen) return;
        seen = head;
        if (head === null) throw new SwarphError(`${repository.branch}, which --watch follows, no longer exists.`);
        const now = { ...repository, head };
        const backlog = await readBacklog(now, options);
        for (const goal of backlog) swarm.goals.set(goal.key, goal);
        await swarm.mergeQueue(() => mergeHead(swarm, now));
        const ended = scheduler.schedule(backlog);
        work = finishAll([work, ended]).then(() => deliver(swarm, options, run.warn));
      },
      (cause) => run.warn(`No new goal was taken up: ${cause}`),
    ).catch((error: unknown) => describeCause(error, options.signal));
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
  await work;
}

/** A new goal may rest on code or tests that were committed with it, so the user's commits are merged too. */
async function mergeHead(swarm: Swarm, { head }: LocalRepository): Promise<void> {
  const { branch } = swarm;
  const refusal = `Your commit ${head.slice(0, 8)} does not merge with the goals that are done. Merge those goals into your branch.`;
  const commit = await branch.commitMerge(head);
  if (commit === undefined) throw new SwarphError(refusal);
  if (commit !== head && commit !== (await branch.tip())) {
    const { failure } = await verifyCommit({ ...swarm, head }, commit, commit, await listChecks(swarm, commit));
    if (failure) throw new SwarphError(`${refusal} ${failure.summary}`);
  }
  await branch.advanceTo(commit);
  swarm.head = head;
}

async function deliver(
  { context: { run, repository }, branch, head }: Swarm,
  { branch: name }: SwarmOptions,
  onFailure: (cause: string) => void,
): Promise<Pick<SwarmReport, 'bundle' | 'branch'>> {
  const bundle = join(run.folder, 'goals.bundle');
  if (!(await branch.writeBundle(bundle, head))) return { bundle: null, branch: null };
  const added =
    name === undefined
      ? undefined
      : await orWarn(() => addBranch(repository, name, bundle).then(() => name), onFailure);
  return { bundle, branch: added ?? null };
}

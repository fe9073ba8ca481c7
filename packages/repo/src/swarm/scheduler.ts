import { join } from 'node:path';
import { finishAll, listSome, sumIfKnown, writeFileAtomically } from '@swarph/base';
import { type AgentStep, type RunModel, enterAgentEstimate } from '@swarph/runs';
import { parsePatchFiles } from '@swarph/workspace';
import pLimit from 'p-limit';
import type { RepositoryContext } from '../context.ts';
import { type GoalResult, describeCause } from '../reports.ts';
import type { BacklogGoal } from './backlog.ts';
import { findMergedGoals } from './integration-branch.ts';
import { type GoalEnding, type Strategy, type Swarm, mergeGoal } from './merge-goal.ts';

const GOALS_AT_ONCE = 4;

export interface SchedulerOptions {
  /** Goals at once. */
  concurrency?: number;
  onGoalEnded?: (result: GoalResult) => void;
}

export function enterEstimates(
  { run, limits }: RepositoryContext,
  { implementer, diagnoser, escalateTo }: Strategy,
  { id }: BacklogGoal,
): void {
  const steps: [AgentStep, RunModel | undefined][] = [
    ['diagnose', diagnoser],
    ['implement', implementer],
    ['repair', implementer],
    ['escalate', escalateTo],
  ];
  for (const [step, model] of steps) {
    if (model) enterAgentEstimate(run.costs, { model, implementer, account: { subject: id, step }, limits });
  }
}

export interface Scheduler {
  /** Starts each open goal that it has not met yet, as soon as those that it needs are merged. */
  takeUp(backlog: readonly BacklogGoal[]): Promise<void>;
  results(): Promise<GoalResult[]>;
}

export function createScheduler(swarm: Swarm, options: SchedulerOptions): Scheduler {
  const { run } = swarm.context;
  const inParallel = pLimit(options.concurrency ?? GOALS_AT_ONCE);
  const started = new Map<string, { signature: string; result: Promise<GoalResult> }>();
  const stages = new Map<string, string>();

  const costOf = (id: string): number | null =>
    sumIfKnown(
      run.costs
        .attribution()
        .rows.filter(({ subject }) => subject === id)
        .map(({ actual }) => actual.usd),
    );

  function showStage(id: string, stage: string): void {
    stages.set(id, stage);
    run.showProgress(
      [...stages].map(([label, status]) => ({ label, total: null, done: 0, errors: 0, usd: costOf(label), status })),
    );
  }

  async function attempt(
    goal: BacklogGoal,
    needs: (Promise<GoalResult> | BacklogGoal)[],
  ): Promise<Partial<GoalEnding> & Pick<GoalEnding, 'state'>> {
    const earlier = (await findMergedGoals(swarm.branch.gitDir, await swarm.branch.tip())).get(goal.key);
    if (earlier) return { state: 'merged', commit: earlier };
    enterEstimates(swarm.context, swarm, goal);
    const unmet: string[] = [];
    for (const need of needs) {
      const needed = await need;
      if ('state' in needed ? needed.state !== 'merged' : needed.status !== 'done') unmet.push(needed.id);
    }
    if (unmet.length > 0) return { state: 'blocked', reason: `It needs ${listSome(unmet)}.` };
    const context = { ...swarm.context, showStatus: (stage: string) => showStage(goal.id, stage) };
    // The head is read when it is needed, as a watch moves it.
    const own: Swarm = {
      ...swarm,
      context,
      get head() {
        return swarm.head;
      },
    };
    return inParallel(() => mergeGoal(own, goal)).catch((error: unknown) => ({
      state: 'not-run',
      reason: describeCause(error, context),
    }));
  }

  async function finish(
    own: BacklogGoal,
    needs: (Promise<GoalResult> | BacklogGoal)[],
    previous?: Promise<GoalResult>,
  ): Promise<GoalResult> {
    const { id, goal, key } = own;
    // An edited goal waits for its old self, which may yet merge.
    const before = await previous;
    if (before?.state === 'merged') return before;
    showStage(id, 'waiting');
    const { patch = '', ...ending } = await attempt(own, needs);
    const patchFile = patch === '' ? null : join(run.folder, 'patches', `${key}.diff`);
    if (patchFile) await writeFileAtomically(patchFile, patch);
    showStage(id, ending.state);
    const result: GoalResult = {
      id,
      goal,
      needs: own.needs,
      reason: null,
      commit: null,
      findings: [],
      critique: null,
      merge_repairs: 0,
      ...ending,
      files: parsePatchFiles(patch).map(({ path }) => path),
      patch_file: patchFile,
      cost_usd: costOf(id),
    };
    options.onGoalEnded?.(result);
    return result;
  }

  const results = (): Promise<GoalResult[]> => Promise.all([...started.values()].map(({ result }) => result));
  return {
    results,
    async takeUp(backlog) {
      const byId = new Map(backlog.map((goal) => [goal.id, goal]));
      for (const goal of backlog) {
        swarm.goals.set(goal.key, goal);
        const previous = started.get(goal.key);
        if (goal.status !== 'open' || previous?.signature === goal.signature) continue;
        const needs = goal.needs
          .map((id) => byId.get(id)!)
          .map((need) => (need.status === 'open' ? started.get(need.key)!.result : need));
        started.set(goal.key, { signature: goal.signature, result: finish(goal, needs, previous?.result) });
      }
      await finishAll([...started.values()].map(({ result }) => result));
    },
  };
}

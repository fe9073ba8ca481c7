import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { finishAll, listSome, sumIfKnown, unlessUnfit, writeFileAtomically } from '@swarph/base';
import {
  type AgentStep,
  REPORT_FILES,
  type RunModel,
  describeCause,
  listRunFolders,
  recordAgentEstimate,
} from '@swarph/runs';
import { listPatchPaths } from '@swarph/workspace';
import pLimit from 'p-limit';
import type { RepositoryContext } from '../context.ts';
import { type GoalResult, swarmReportFormat } from '../reports.ts';
import type { BacklogGoal } from './backlog.ts';
import { type GoalEnding, mergeGoal } from './merge-goal.ts';
import { type Strategy, type Swarm, findStandingGoals } from './swarm.ts';

const GOALS_AT_ONCE = 4;

type PartialEnding = Partial<GoalEnding> & Pick<GoalEnding, 'state'>;

export interface SchedulerOptions {
  /** Goals at once. */
  concurrency?: number;
  onGoalEnded?: (result: GoalResult) => void;
}

export function recordEstimates(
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
    if (model) recordAgentEstimate(run.costs, { model, implementer, account: { subject: id, step }, limits });
  }
}

export interface Scheduler {
  /** Starts each open goal that it has not met yet, as soon as those that it needs are merged. */
  schedule(backlog: readonly BacklogGoal[]): Promise<void>;
  results(): Promise<GoalResult[]>;
}

export function createScheduler(swarm: Swarm, options: SchedulerOptions): Scheduler {
  const { run } = swarm.context;
  const inParallel = pLimit(options.concurrency ?? GOALS_AT_ONCE);
  const started = new Map<string, { signature: string; head: string; result: Promise<GoalResult> }>();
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

  async function attempt(goal: BacklogGoal, needs: (Promise<GoalResult> | BacklogGoal)[]): Promise<PartialEnding> {
    const earlier = (await findStandingGoals(swarm, await swarm.branch.tip())).get(goal.key);
    if (earlier) return { ...findEvidence(run.home, earlier), state: 'merged', commit: earlier };
    recordEstimates(swarm.context, swarm, goal);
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
    return inParallel(() => mergeGoal(own, goal));
  }

  /** The user's next commit may undo a goal. Where that cannot be checked, the goal's result is kept. */
  async function isStanding(key: string): Promise<boolean> {
    return findStandingGoals(swarm, await swarm.branch.tip()).then(
      (standing) => standing.has(key),
      (error: unknown) => {
        run.warn(`A merged goal was not checked again: ${describeCause(error, swarm.context.options.signal)}`);
        return true;
      },
    );
  }

  async function finish(
    own: BacklogGoal,
    needs: (Promise<GoalResult> | BacklogGoal)[],
    previous?: { signature: string; result: Promise<GoalResult> },
  ): Promise<GoalResult> {
    const { id, goal, key } = own;
    // An edited goal waits for its old self, which may yet merge.
    const before = await previous?.result;
    if (before?.state === 'merged' && (await isStanding(key))) return before;
    const isUnedited = previous?.signature === own.signature;
    if (before && before.state !== 'merged' && isUnedited) return before;
    showStage(id, 'waiting');
    const { patch = '', ...ending } = await attempt(own, needs).catch((error: unknown): PartialEnding => ({
      state: 'not-run',
      reason: describeCause(error, swarm.context.options.signal),
    }));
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
      files: listPatchPaths(patch),
      patch_file: patchFile,
      cost_usd: costOf(id),
    };
    options.onGoalEnded?.(result);
    return result;
  }

  const results = (): Promise<GoalResult[]> => Promise.all([...started.values()].map(({ result }) => result));
  return {
    results,
    async schedule(backlog) {
      const byId = new Map(backlog.map((goal) => [goal.id, goal]));
      for (const goal of backlog) {
        swarm.goals.set(goal.key, goal);
        const previous = started.get(goal.key);
        if (goal.status !== 'open' || (previous?.signature === goal.signature && previous.head === swarm.head))
          continue;
        const needs = goal.needs
          .map((id) => byId.get(id)!)
          .map((need) => (need.status === 'open' ? started.get(need.key)!.result : need));
        started.set(goal.key, { signature: goal.signature, head: swarm.head, result: finish(goal, needs, previous) });
      }
      await finishAll([...started.values()].map(({ result }) => result));
    },
  };
}

/** What the run that merged a goal found, if that run is still saved. */
function findEvidence(home: string, commit: string): Partial<GoalEnding> {
  for (const folder of listRunFolders(home)) {
    const file = join(folder, REPORT_FILES.swarm);
    const goals = existsSync(file) ? unlessUnfit(() => swarmReportFormat.read(file))?.goals : undefined;
    const { findings, critique, merge_repairs, patch_file } = goals?.find((goal) => goal.commit === commit) ?? {};
    if (!critique || !patch_file || !existsSync(patch_file)) continue;
    return { findings, critique, merge_repairs, patch: readFileSync(patch_file, 'utf8') };
  }
  return {};
}

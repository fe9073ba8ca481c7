import { existsSync, readdirSync, rmSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { SwarphError, checkOptions, swarphHome, writeJsonFile } from '@swarph/base';
import { type Caller, createCaller } from './calls/caller.ts';
import { startHeartbeat } from './heartbeat.ts';
import { createBudget } from './money/budget.ts';
import { ATTRIBUTION_FILE, type Costs, createCosts } from './money/costs.ts';
import { type Progress, UNFINISHED, writeProgress } from './progress.ts';
import { type ModelInput, type RemoteModels, type RunModel, openModels } from './run-models.ts';
import { type RunOptions, runOptions } from './run-options.ts';
import { REPORT_FILES, type RunKind, newRunId, runFolder } from './saved-runs.ts';
import { makePrivateFolders } from './storage.ts';

export interface RunSpec {
  /** Null for calls that serve another command, such as `validate`. Such a run leaves no folder. */
  kind: RunKind | null;
  /** What the run is about: a pack's theme, the name of some instances, or a goal. */
  subject: string;
  models: readonly ModelInput[];
  /** Only estimates: calls no model and writes nothing. */
  isDryRun?: boolean;
  remote?: RemoteModels;
}

/** All that a command needs in order to call models, and to account for it. */
export interface Run {
  home: string;
  folder: string;
  options: RunOptions;
  isDryRun: boolean;
  /** In the order of the plan's. */
  models: RunModel[];
  caller: Caller;
  costs: Costs;
  /** Each one once, in the order in which they arose. */
  warnings: string[];
  warn: (message: string) => void;
  showProgress(rows: readonly Progress[]): void;
  /** Writes the costs, and then the report, which marks the run as saved. The default folder is the run's own. */
  save(report: object, folder?: string): Promise<void>;
}

/** Opens a run for as long as `work` takes. The viewer sees it from the start, and as killed if it never ends. */
export async function withRun<Result>(
  plan: RunSpec,
  options: RunOptions,
  work: (run: Run) => Promise<Result>,
): Promise<Result> {
  checkOptions(runOptions, options);
  const { kind, subject, isDryRun = false } = plan;
  const home = await swarphHome(options.env ?? process.env);
  if (!isDryRun) makePrivateFolders(home);
  const folder = runFolder(home, newRunId(new Date()));
  const models = await openModels(plan.models, { ...options, home, remote: plan.remote });

  const warnings: string[] = [];
  function warn(message: string): void {
    if (warnings.includes(message)) return;
    warnings.push(message);
    options.onWarning?.(message);
  }

  const costs = createCosts(home);
  const budget = options.budget ?? createBudget(options.maxUsd);
  let progress: readonly Progress[] = models.map(({ spec }) => ({
    label: spec.label,
    total: null,
    done: 0,
    errors: 0,
    usd: 0,
  }));
  const run: Run = {
    home,
    folder,
    options,
    isDryRun,
    models,
    caller: createCaller({ models, budget, costs, warn }, options),
    costs,
    warnings,
    warn,
    showProgress(rows) {
      progress = rows;
      options.onProgress?.(rows);
    },
    async save(report, target = folder) {
      if (models.length > 0) await writeJsonFile(join(target, ATTRIBUTION_FILE), costs.attribution());
      await writeJsonFile(join(target, REPORT_FILES[kind!]), report);
    },
  };
  if (kind === null || isDryRun || models.length === 0) return work(run);

  const stopHeartbeat = await orWarn(
    () => startHeartbeat(folder, () => writeProgress(folder, { kind, subject, rows: [...progress] })),
    (cause) => warn(`\`swarph view\` cannot show this run's progress: ${cause}.`),
  );
  try {
    return await work(run);
  } finally {
    if (existsSync(folder)) rmSync(join(folder, UNFINISHED), { recursive: true, force: true });
    stopHeartbeat?.();
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

/** The results are worth more than their copy, so a file that cannot be read or written only earns a warning. */
export async function orWarn<Result>(
  action: () => Result | Promise<Result>,
  warn: (cause: string) => void,
): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    warn(error.message);
    return undefined;
  }
}

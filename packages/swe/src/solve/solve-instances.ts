import { SwarphError, VERSION, finishAll, groupBy, hasVerdict, isResolved, listSome } from '@swarph/base';
import { type Fleet, withQueuedRun } from '@swarph/queue';
import {
  type CostAttribution,
  type Progress,
  type Run,
  type RunSpec,
  refuseUnusable,
  restartJournal,
  storedSettings,
  withRun,
} from '@swarph/runs';
import { DEFAULT_MARGIN, recommend, sidesOf } from '../compare/recommend.ts';
import { listObstacles } from '../grade/environment.ts';
import { openQueueExecutor } from '../queue/queue-executor.ts';
import { sandboxFor } from '../queue/submit.ts';
import { recordEstimates } from './estimate.ts';
import { type Executor, openLocalExecutor } from './executor.ts';
import type { SolveOptions } from './options.ts';
import {
  type Plan,
  type Workload,
  journalPathOf,
  listModelNames,
  planAttempt,
  planDiagnosis,
  planRun,
  readWorkload,
} from './plan.ts';
import { type Solving, solveInstance } from './solve-instance.ts';
import type { Attempt, SolveReport } from './solve-report.ts';
import type { SavedDiagnosis } from './stored/diagnoses.ts';
import { openRunFiles, openSolveOut } from './stored/run-files.ts';
import { solveUntilDecided } from './until-decided.ts';

export interface Solved {
  report: SolveReport;
  costs: CostAttribution;
  /** The run's own folder, and then `out`. */
  folders: string[];
}

/** What `solveInstances` may send and spend. It calls no model, and needs no key or sandbox. */
export function estimateSolve(options: SolveOptions): Promise<CostAttribution> {
  return withPlan(options, true, async ({ run, instances }) => {
    const here = { ...options, home: run.home, env: options.env ?? process.env };
    if (options.queue === undefined) (await listObstacles(here, instances)).forEach(run.warn);
    return run.costs.attribution();
  });
}

/**
 * Has each configuration solve each instance, and grades the patches. What an earlier run finished is not done again.
 */
export function solveInstances(options: SolveOptions): Promise<Solved> {
  return withPlan(options, false, async (plan, fleet) => {
    refuseUnusable(plan.run.models, options);
    return carryOut(plan, fleet ? openQueueExecutor(fleet, plan) : await openLocalExecutor(plan));
  });
}

async function withPlan<Result>(
  options: SolveOptions,
  isDryRun: boolean,
  work: (plan: Plan, fleet: Fleet | undefined) => Promise<Result>,
): Promise<Result> {
  const workload = await readWorkload(options);
  const { source: subject, instances, rules, saved } = workload;
  refuseUnknownIds(workload, options);
  const spec: RunSpec = { kind: 'instances', subject, models: listModelNames(options), isDryRun };
  function begin(run: Run, fleet?: Fleet): Promise<Result> {
    const plan = planRun(run, workload, options);
    recordEstimates(plan);
    return work(plan, fleet);
  }
  if (options.queue === undefined) return withRun(spec, options, begin);
  const identity = [instances, rules, options.configurations, [...saved]];
  return withQueuedRun({ ...spec, identity, sandbox: sandboxFor(instances) }, options, begin);
}

async function carryOut(plan: Plan, executor: Executor): Promise<Solved> {
  const { run, options } = plan;
  const attempts: Attempt[] = [];
  const diagnoses = new Set<SavedDiagnosis>();
  const activities = new Map<string, Progress>();
  const facts: RunStatus = { started_at: new Date().toISOString(), finished: false };
  const report = (): SolveReport => buildReport(plan, attempts, { ...facts, sandbox: executor.sandbox });
  const out = openSolveOut(plan, report());
  out?.removeOtherRun();
  const folders = out ? [run.folder, out.path] : [run.folder];
  const files = openRunFiles(run, folders, () => ({ report: report(), diagnoses: [...diagnoses] }));
  let overall = summarizeProgress(plan, attempts);
  // Money is spent between the ends of attempts too.
  const showProgress = (): void =>
    run.showProgress([{ ...overall, usd: run.costs.attribution().actual_usd }, ...activities.values()]);

  const solving: Solving = {
    ...plan,
    executor,
    files,
    showActivity(label, progress) {
      if (progress) activities.set(label, progress);
      else activities.delete(label);
      showProgress();
    },
    onDiagnosis: (diagnosis) => diagnoses.add(diagnosis),
    onAttempt(attempt) {
      attempts.push(attempt);
      overall = summarizeProgress(plan, attempts);
      files.writeSoon();
      showProgress();
    },
  };
  // A folder that cannot be written is found before anything is paid for.
  await files.write();
  if (options.cache === false) restartJournals(plan);
  showProgress();
  try {
    Object.assign(facts, await (options.untilDecided ? solveUntilDecided : solveAll)(solving, attempts));
    facts.finished = true;
  } finally {
    await files.write();
  }
  return { report: report(), costs: run.costs.attribution(), folders };
}

async function solveAll(solving: Solving, attempts: readonly Attempt[]): Promise<Pick<SolveReport, 'recommendation'>> {
  const { instances, configurations, options } = solving;
  await finishAll(instances.map((instance) => solveInstance(solving, instance, configurations)));
  if (configurations.length < 2) return {};
  return { recommendation: recommend(sidesOf(configurations, attempts), options.margin ?? DEFAULT_MARGIN) };
}

/** Keeps a run that resumes this one from replaying older work. A new diagnosis leads to a new journal anyway. */
function restartJournals(plan: Plan): void {
  for (const instance of plan.instances) {
    const given = {
      diagnosis: plan.saved.get(instance.instance_id)?.diagnosis ?? null,
      recalled: plan.options.knowledge ? [] : null,
    };
    for (const configuration of plan.configurations) {
      restartJournal(
        journalPathOf(
          plan,
          planDiagnosis(plan, instance, configuration) ?? planAttempt(plan, instance, configuration, given),
        ),
      );
    }
  }
}

function summarizeProgress({ run, instances, configurations }: Plan, attempts: readonly Attempt[]): Progress {
  const done = attempts.filter(({ outcome }) => outcome !== 'error').length;
  const held = done - attempts.filter(hasVerdict).length;
  const status = `${attempts.filter(isResolved).length} resolved${held > 0 ? `, ${held} held` : ''}`;
  return {
    label: 'attempts',
    total: instances.length * configurations.length,
    done,
    errors: attempts.length - done,
    usd: run.costs.attribution().actual_usd,
    status,
  };
}

function refuseUnknownIds({ instances }: Workload, { approve = [], reject = [] }: SolveOptions): void {
  const unknown = [...approve, ...reject].filter((id) => !instances.some(({ instance_id }) => instance_id === id));
  if (unknown.length > 0)
    throw new SwarphError(`--approve and --reject take instances of this run, and not ${listSome(unknown)}.`);
}

type RunStatus = Pick<SolveReport, 'started_at' | 'finished' | 'stopping' | 'recommendation'>;

function buildReport(
  { instances, configurations, rules, source, options }: Plan,
  ended: readonly Attempt[],
  facts: RunStatus & { sandbox: string },
): SolveReport {
  const byInstance = groupBy(ended, ({ instance_id }) => instance_id);
  const attempts = instances.flatMap(({ instance_id }) =>
    configurations.flatMap(
      ({ label }) => byInstance.get(instance_id)?.find(({ configuration }) => configuration === label) ?? [],
    ),
  );
  const errors = errorsIn(attempts);
  const { steps, minutes, usd } = rules.limits;
  const limits = {
    max_steps: steps,
    max_minutes: minutes,
    max_attempt_usd: usd,
    command_timeout: rules.commandSeconds,
  };
  return {
    version: 1,
    swarph_version: VERSION,

    ...facts,
    ok: facts.finished && errors.length === 0,
    errors,
    instances: source,
    tests: rules.tests,
    knowledge: options.knowledge ?? false,
    settings: { ...storedSettings(rules.settings), ...limits },
    configurations: configurations.map(({ stored }) => stored),
    attempts,
  };
}

/** One line for each cause, since an outage strikes many attempts alike. */
function errorsIn(attempts: readonly Attempt[]): string[] {
  const open = attempts.filter((attempt) => !hasVerdict(attempt));
  const held = 'held for a person. Read the patch in the report, then run the same command with --approve or --reject.';
  return [...groupBy(open, ({ error }) => error ?? held)].map(
    ([cause, group]) => `${listSome([...new Set(group.map(({ instance_id }) => instance_id))])}: ${cause}`,
  );
}

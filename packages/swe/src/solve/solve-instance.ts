import { recallNotesOn, remember } from '@swarph/agent';
import { SwarphError, counted, finishAll, hashOf } from '@swarph/base';
import { type JournalEntry, type NoReply, type Progress, appendToJournal, readJournal } from '@swarph/runs';
import { listPatchPaths } from '@swarph/workspace';
import type { Instance } from '../instances/index.ts';
import { type DoneJob, applyGrade, buildAttempt } from './attempt-row.ts';
import type { Executor } from './executor.ts';
import { findResult, listFirstRoundSteps } from './jobs/do-job.ts';
import { type SolveJob, type Spend, type Stage, emptyResult, firstModelOf } from './jobs/job.ts';
import {
  type Plan,
  type PlannedConfiguration,
  accountNameOf,
  findFirstRound,
  journalPathOf,
  planAttempt,
  planDiagnosis,
} from './plan.ts';
import type { Attempt } from './solve-report.ts';
import type { SavedDiagnosis } from './stored/diagnoses.ts';
import type { RunFiles } from './stored/run-files.ts';

/** A plan while it is carried out. */
export interface Solving extends Plan {
  executor: Executor;
  files: RunFiles;
  /** Shows what is being done on an instance, or with no progress that this has ended. */
  showActivity(label: string, progress?: Progress): void;
  onDiagnosis(diagnosis: SavedDiagnosis): void;
  onAttempt(attempt: Attempt): void;
}

const notStarted = (error: string): DoneJob => ({ ...emptyResult(), error, trajectory: null });

/** Grades gold, diagnoses once for each diagnoser, and then attempts and grades for each configuration. */
export async function solveInstance(
  solving: Solving,
  instance: Instance,
  configurations: readonly PlannedConfiguration[],
): Promise<void> {
  // No model is paid to work where not even the gold patch could be graded.
  const gold = await solving.executor.grade(instance, instance.patch);
  const diagnoses = new Map<PlannedConfiguration['diagnoser'], Promise<DoneJob | undefined>>();

  const attempts = new Map<PlannedConfiguration, Promise<Attempt>>();

  function attemptOnce(configuration: PlannedConfiguration): Promise<Attempt> {
    if (!attempts.has(configuration)) attempts.set(configuration, attemptWith(configuration));
    return attempts.get(configuration)!;
  }

  async function attemptWith(configuration: PlannedConfiguration): Promise<Attempt> {
    const { diagnoser, label } = configuration;
    if (gold.error !== null) return buildAttempt(instance, label, [notStarted(gold.error)]);
    if (!diagnoses.has(diagnoser)) diagnoses.set(diagnoser, getDiagnosis(solving, instance, configuration));
    const solo = findFirstRound(configurations, configuration);
    const firstRoundError = solo && (await attemptOnce(solo)).error;
    if (firstRoundError) return buildAttempt(instance, label, [notStarted(firstRoundError)]);
    return makeAttempt(solving, instance, configuration, { diagnosed: await diagnoses.get(diagnoser), solo });
  }

  async function solveWith(configuration: PlannedConfiguration): Promise<void> {
    const attempt = await attemptOnce(configuration);
    solving.onAttempt(attempt.error === null ? await gradeUnlessHeld(solving, instance, attempt) : attempt);
  }
  await finishAll(configurations.map(solveWith));
}

async function getDiagnosis(
  solving: Solving,
  instance: Instance,
  configuration: PlannedConfiguration,
): Promise<DoneJob | undefined> {
  const { instance_id } = instance;
  const saved = solving.saved.get(instance_id);
  if (saved) {
    solving.onDiagnosis(saved);
    const result = emptyResult();
    const spend = { ...result.spend, usd: saved.cost_usd, usdByStage: { diagnose: saved.cost_usd } };
    return { ...result, diagnoses: [saved.diagnosis], spend, trajectory: null };
  }
  const job = planDiagnosis(solving, instance, configuration);
  if (!job) return undefined;
  const model = job.diagnoser.label;
  const done = await runJob(solving, job, { label: model });
  const [diagnosis] = done.diagnoses;
  if (diagnosis)
    solving.onDiagnosis({
      version: 1,
      instance_id,
      model,
      tests: job.rules.tests,
      diagnosis,
      cost_usd: done.spend.usd,
    });
  return done;
}

async function makeAttempt(
  solving: Solving,
  instance: Instance,
  configuration: PlannedConfiguration,
  { diagnosed, solo }: { diagnosed?: DoneJob; solo?: PlannedConfiguration },
): Promise<Attempt> {
  const { label } = configuration;
  if (diagnosed?.error) return buildAttempt(instance, label, [diagnosed]);
  const { instance_id, repo: repository, problem_statement: subject } = instance;
  const store = { home: solving.run.home, repository };
  const recalled = solving.options.knowledge
    ? recallNotesOn(store, subject, { exceptInstance: instance_id, warn: solving.run.warn })
    : null;
  const job = planAttempt(solving, instance, configuration, { diagnosis: diagnosed?.diagnoses[0] ?? null, recalled });
  const soloJob = solo && planAttempt(solving, instance, solo, { diagnosis: job.diagnosis, recalled });
  const done = await runJob(solving, job, { label, configuration: accountNameOf(solving, configuration), soloJob });
  const attempt = buildAttempt(instance, label, diagnosed ? [diagnosed, done] : [done]);
  if (recalled && attempt.error === null) {
    // Only what the loop saw is kept, and nothing of the grade.
    const files = listPatchPaths(attempt.patch);
    const outcome = attempt.verified ? 'verified' : 'not verified';
    await remember(
      store,
      {
        kind: 'instance',
        instance_id,
        subject,
        outcome,
        lesson: attempt.diagnoses.at(-1) ?? '',
        files,
      },
      solving.run.warn,
    );
  }
  return attempt;
}

interface JobSetting {
  label: string;
  /** Whose account pays. */
  configuration?: string;
  /** A job that has just ended, and whose steps begin this one. */
  soloJob?: SolveJob;
}

/** The steps that a job need not take again: its own, or else those of the solo attempt that it goes on from. */
function findEarlierSteps(solving: Solving, journal: string, soloJob: SolveJob | undefined): readonly JournalEntry[] {
  const own = solving.options.cache === false ? [] : readJournal(journal);
  if (!soloJob || own.some(({ kind }) => kind === 'reply')) return own;
  const shared = listFirstRoundSteps(readJournal(journalPathOf(solving, soloJob)));
  for (const entry of shared) appendToJournal(journal, entry);
  return shared;
}

/** A job's result: from its journal if an earlier run finished it, else by going on from its last step. */
function runJob(solving: Solving, job: SolveJob, { label, configuration, soloJob }: JobSetting): Promise<DoneJob> {
  const { executor, files, run } = solving;
  const { instance_id: id } = job.instance;
  const journal = journalPathOf(solving, job);
  return executor.admit(journal, async () => {
    const earlier = findEarlierSteps(solving, journal, soloJob);
    const trajectory = files.openTrajectory(`${id}.${job.kind}.${hashOf(label).slice(0, 8)}`, earlier);
    let hasSteps = earlier.length > 0;

    function keep(entry: JournalEntry): void {
      try {
        appendToJournal(journal, entry);
        trajectory.append(entry);
        hasSteps = true;
      } catch (error) {
        // Every further reply would be paid for and lost.
        if (error instanceof SwarphError) run.caller.stops.stopAll(`Stopped: ${error.message}.`);
        throw error;
      }
    }
    const onStatus = (stage: Stage, spend: Spend): void => showStage(solving, `${id} ${label}`, stage, spend);
    // Saves making a workspace for a model that has already been stopped.
    const stop = run.caller.stops.haltOf(solving.findModel(firstModelOf(job))).reason as NoReply | undefined;
    const result =
      findResult(job, earlier) ??
      (stop ? notStarted(stop.message) : await executor.solve(job, { earlier, keep, configuration, onStatus }));
    solving.showActivity(`${id} ${label}`);
    return { ...result, trajectory: hasSteps ? trajectory.path : null };
  });
}

function showStage(solving: Solving, label: string, stage: Stage, { turns, usd }: Pick<Spend, 'turns' | 'usd'>): void {
  solving.showActivity(label, {
    label,
    total: null,
    done: 0,
    errors: 0,
    usd,
    status: `${stage}, ${counted(turns, 'turn')}`,
  });
}

/** Grades an attempt, unless a person has yet to look at it, or has turned it down. */
async function gradeUnlessHeld(solving: Solving, instance: Instance, attempt: Attempt): Promise<Attempt> {
  const { pauseOnFlag, approve = [], reject = [] } = solving.options;
  const { instance_id: id, configuration, patch, turns, cost_usd: usd } = attempt;
  const isFlagged = patch !== '' && (attempt.critique?.flags.length ?? 0) > 0;
  // A run that asks for no person measures the models alone, whatever was decided of the same patch before.
  if (isFlagged && (pauseOnFlag || approve.includes(id) || reject.includes(id))) {
    const decision = await solving.decide({ scope: `${instance.repo} ${configuration}`, id, patch, isFlagged });
    if (decision === 'rejected')
      return { ...attempt, outcome: 'empty', patch: '', rejected_patch: patch, ending: 'rejected' };
    if (decision === 'held') return { ...attempt, outcome: 'held' };
  }
  showStage(solving, `${id} ${configuration}`, 'grade', { turns, usd });
  const grade = await solving.executor.grade(instance, attempt.patch);
  solving.showActivity(`${id} ${configuration}`);
  await solving.files.writeGrade(attempt, grade);
  return applyGrade(attempt, grade);
}

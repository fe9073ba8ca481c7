import type { Job } from '@swarph/runs';
import type { Grade } from '../grade/index.ts';
import type { Instance } from '../instances/index.ts';
import { type DoneJob, gradedAttempt, ungradedAttempt } from './attempt-row.ts';
import { type Dispatch, dispatchJob } from './dispatch.ts';
import { emptyResult } from './jobs/job.ts';
import { recalledFor, rememberAttempt } from './knowledge.ts';
import type { SolveOptions } from './options.ts';
import { attemptJobOf, diagnosisJobOf } from './plan-jobs.ts';
import type { Team } from './plan.ts';
import type { Attempt } from './solve-report.ts';
import type { SavedDiagnosis } from './stored/diagnoses.ts';

export interface Run extends Dispatch {
  options: SolveOptions;
  onDiagnosis(diagnosis: SavedDiagnosis): void;
  onAttempt(attempt: Attempt): void;
}

const notStarted = (error: string): DoneJob => ({ ...emptyResult(), error, trajectory: null });

/** The jobs of one instance: grade gold, diagnose once for each diagnoser, then attempt and grade for each team. */
export function jobsOn(instance: Instance, run: Run): Job[] {
  const { plan, workers } = run;
  const diagnoses = new Map<Team['diagnoser'], DoneJob | undefined>();
  let gold: Grade;

  // No model is paid to work where not even the gold patch could be graded.
  const checking: Job = {
    async run() {
      gold = await workers.grade(instance, instance.patch);
    },
  };

  const diagnosing = new Map<Team['diagnoser'], Job>();
  for (const team of plan.teams) {
    if (diagnosing.has(team.diagnoser)) continue;
    diagnosing.set(team.diagnoser, {
      needs: [checking],
      async run() {
        diagnoses.set(
          team.diagnoser,
          gold.error === null ? await diagnosisFor(instance, team, run) : notStarted(gold.error),
        );
      },
    });
  }

  return plan.teams.map((team) => ({
    needs: [diagnosing.get(team.diagnoser)!],
    async run() {
      const attempt = await attemptBy(team, instance, diagnoses.get(team.diagnoser), run);
      run.onAttempt(attempt.error === null ? await settle(attempt, instance, gold, run) : attempt);
    },
  }));
}

async function diagnosisFor(instance: Instance, team: Team, run: Run): Promise<DoneJob | undefined> {
  const { instance_id } = instance;
  const saved = run.plan.saved.get(instance_id);
  if (saved) {
    run.onDiagnosis(saved);
    const result = emptyResult();
    const spend = { ...result.spend, usd: saved.cost_usd, usdByStage: { diagnose: saved.cost_usd } };
    return { ...result, diagnoses: [saved.diagnosis], spend, trajectory: null };
  }
  const job = diagnosisJobOf(run.plan, instance, team);
  if (!job) return undefined;
  const model = job.diagnoser.label;
  const done = await dispatchJob(run, job, model);
  const [diagnosis] = done.diagnoses;
  if (diagnosis)
    run.onDiagnosis({ version: 1, instance_id, model, tests: job.rules.tests, diagnosis, cost_usd: done.spend.usd });
  return done;
}

async function attemptBy(team: Team, instance: Instance, diagnosed: DoneJob | undefined, run: Run): Promise<Attempt> {
  if (diagnosed?.error) return ungradedAttempt(instance, team.label, [diagnosed]);
  const recalled = run.options.knowledge ? recalledFor(run.plan.home, instance) : null;
  const job = attemptJobOf(run.plan, instance, team, { diagnosis: diagnosed?.diagnoses[0] ?? null, recalled });
  const done = await dispatchJob(run, job, team.label);
  const attempt = ungradedAttempt(instance, team.label, diagnosed ? [diagnosed, done] : [done]);
  if (recalled && attempt.error === null) await rememberAttempt(run.plan.home, instance, attempt);
  return attempt;
}

/** Grades an attempt, unless a person has yet to look at it, or has turned it down. */
async function settle(attempt: Attempt, instance: Instance, gold: Grade, run: Run): Promise<Attempt> {
  const { pauseOnFlag, approve = [], reject = [] } = run.options;
  const { instance_id, configuration: label } = attempt;
  const isFlagged = attempt.patch !== '' && (attempt.critique?.flags.length ?? 0) > 0;
  if (isFlagged && reject.includes(instance_id)) return { ...attempt, outcome: 'empty', patch: '', ending: 'rejected' };
  if (isFlagged && pauseOnFlag && !approve.includes(instance_id)) return { ...attempt, outcome: 'held' };

  const spend = { turns: attempt.turns, usd: attempt.cost_usd };
  run.active.set(attempt, { instance_id, label, stage: 'grade', spend });
  run.onChange();
  const grade = await run.workers.grade(instance, attempt.patch);
  run.active.delete(attempt);
  await run.files.writeGrade(attempt, grade);
  return gradedAttempt(attempt, grade, gold);
}

import { hashOf } from '@swarph/base';
import { type CostRow, appendToJournal, readJournal } from '@swarph/runs';
import type { DoneJob } from './attempt-row.ts';
import { resultIn } from './jobs/do-job.ts';
import type { JobResult, SolveJob } from './jobs/job.ts';
import type { Activity } from './options.ts';
import { journalPathOf } from './plan-jobs.ts';
import type { Plan } from './plan.ts';
import type { RunFiles } from './stored/run-files.ts';
import type { Workers } from './workers.ts';

export interface Dispatch {
  plan: Plan;
  workers: Workers;
  files: RunFiles;
  useCache: boolean;
  /** Each job's requests are entered in its rows. */
  costRows: CostRow[];
  /** The jobs that are being done now. */
  active: Map<object, Activity>;
  onChange(): void;
}

/** A job's result: from its journal if an earlier run finished it, else from the workers, who go on from its last step. */
export async function dispatchJob(dispatch: Dispatch, job: SolveJob, label: string): Promise<DoneJob> {
  const { plan, workers, files, active } = dispatch;
  const { instance_id } = job.instance;
  const journal = journalPathOf(plan, job);
  const earlier = dispatch.useCache ? readJournal(journal) : [];
  const trajectory = files.openTrajectory(`${instance_id}.${job.kind}.${hashOf(label).slice(0, 8)}`, earlier);
  let hasSteps = earlier.length > 0;

  async function work(): Promise<JobResult> {
    const result = await workers.solve(job, {
      earlier,
      keep(entry) {
        appendToJournal(journal, entry);
        trajectory.append(entry);
        hasSteps = true;
      },
      onStatus(stage, spend) {
        active.set(job, { instance_id, label, stage, spend });
        dispatch.onChange();
      },
    });
    active.delete(job);
    enterCosts(dispatch.costRows, job, result);
    return result;
  }

  const result = resultIn(earlier) ?? (await work());
  return { ...result, trajectory: hasSteps ? trajectory.path : null };
}

function enterCosts(rows: readonly CostRow[], job: SolveJob, { tallies }: JobResult): void {
  for (const [step, tally] of Object.entries(tallies)) {
    const payer =
      job.kind === 'diagnosis' || step === 'escalate'
        ? job.diagnoser
        : step === 'critique'
          ? job.critic
          : job.implementer;
    // One model can play the same part in several configurations, and then has a row for each.
    const row = rows.find(
      ({ subject, step: rowStep, label, actual }) =>
        subject === job.instance.instance_id && rowStep === step && label === payer?.label && actual.requests === 0,
    );
    if (row) row.actual = tally;
  }
}

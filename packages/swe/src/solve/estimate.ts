import type { ModelSpec } from '@swarph/models';
import { type AgentStep, readJournal, recordAgentEstimate } from '@swarph/runs';
import type { Instance } from '../instances/index.ts';
import { findFinished } from './jobs/do-job.ts';
import type { SolveJob } from './jobs/job.ts';
import {
  type Plan,
  type PlannedConfiguration,
  accountNameOf,
  findFirstRound,
  journalPathOf,
  planAttempt,
  planDiagnosis,
} from './plan.ts';

/** Records an estimate for each instance, model and stage that may still cost something. */
export function recordEstimates(plan: Plan): void {
  const { run, options } = plan;
  const doneBefore = (job: SolveJob) =>
    options.cache === false ? undefined : findFinished(job, readJournal(journalPathOf(plan, job)));

  function listStagesLeft(instance: Instance, configuration: PlannedConfiguration): [ModelSpec | null, AgentStep][] {
    const { implementer, diagnoser, escalateTo } = configuration;
    const diagnosisJob = planDiagnosis(plan, instance, configuration);
    const made = diagnosisJob && doneBefore(diagnosisJob);
    const diagnosis = made?.diagnoses[0] ?? plan.saved.get(instance.instance_id)?.diagnosis ?? null;
    const needsDiagnosis = diagnosisJob !== undefined && !made;
    if (
      !needsDiagnosis &&
      doneBefore(planAttempt(plan, instance, configuration, { diagnosis, recalled: options.knowledge ? [] : null }))
    )
      return [];
    const firstModel = findFirstRound(plan.configurations, configuration) ? null : implementer;
    return [
      [needsDiagnosis ? diagnoser : null, 'diagnose'],
      [firstModel, 'implement'],
      [firstModel, 'repair'],
      [escalateTo ?? diagnoser, 'escalate'],
      [plan.critic, 'critique'],
    ];
  }

  for (const instance of plan.instances) {
    for (const configuration of plan.configurations) {
      for (const [spec, step] of listStagesLeft(instance, configuration)) {
        if (!spec) continue;
        const name = step === 'diagnose' ? undefined : accountNameOf(plan, configuration);
        recordAgentEstimate(run.costs, {
          model: plan.findModel(spec),
          account: { subject: instance.instance_id, step, configuration: name },
          implementer: plan.findModel(configuration.implementer),
          limits: plan.rules.limits,
        });
      }
    }
  }
}

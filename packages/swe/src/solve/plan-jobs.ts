import { join } from 'node:path';
import { hashOf } from '@swarph/base';
import type { ModelSpec } from '@swarph/models';
import type { Instance } from '../instances/index.ts';
import type { AttemptJob, DiagnosisJob, SolveJob } from './jobs/job.ts';
import type { Plan, Team } from './plan.ts';

/** Raise it when a prompt, a tool or the order of steps changes: older journals would then replay another dialogue. */
const LOOP_VERSION = 1;

/** None for a solo team, or where a diagnosis is saved. */
export function diagnosisJobOf(plan: Plan, instance: Instance, { diagnoser }: Team): DiagnosisJob | undefined {
  if (!diagnoser || plan.saved.has(instance.instance_id)) return undefined;
  return { kind: 'diagnosis', instance, diagnoser, rules: plan.rules };
}

export function attemptJobOf(
  plan: Plan,
  instance: Instance,
  team: Team,
  given: Pick<AttemptJob, 'diagnosis' | 'recalled'>,
): AttemptJob {
  const { implementer, diagnoser } = team;
  return { kind: 'attempt', instance, implementer, diagnoser, critic: plan.critic, rules: plan.rules, ...given };
}

/** Named by everything that can change the job's course, so that the same job in any run finds it. */
export function journalPathOf(plan: Plan, job: SolveJob): string {
  const specs: (ModelSpec | null)[] =
    job.kind === 'attempt' ? [job.implementer, job.diagnoser, job.critic] : [job.diagnoser];
  const endpoints = specs.map((spec) => spec && plan.modelOf(spec).endpoint);
  // What is recalled grows from run to run. The journal keeps what the job was first given.
  const stable = job.kind === 'attempt' ? { ...job, recalled: job.recalled !== null } : job;
  const key = hashOf(JSON.stringify([LOOP_VERSION, stable, endpoints]));
  return join(plan.home, 'journals', `${job.instance.instance_id}.${job.kind}.${key}.jsonl`);
}

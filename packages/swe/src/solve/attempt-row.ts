import { keepFailures } from '@swarph/agent';
import { sum, sumIfKnown } from '@swarph/base';
import { type Grade, isPatchFault } from '../grade/grade.ts';
import type { Instance } from '../instances/index.ts';
import type { JobResult } from './jobs/job.ts';
import type { Attempt } from './solve-report.ts';

const MOST_OUTPUT_CHARACTERS = 4000;

export interface DoneJob extends JobResult {
  /** Null for a job that never started, or a diagnosis from a file. */
  trajectory: string | null;
}

/** An attempt from its jobs, the diagnosis first. Until it is graded, it has no verdict. */
export function buildAttempt(
  instance: Instance,
  configuration: string,
  jobs: readonly [...DoneJob[], DoneJob],
): Attempt {
  const { patch, repairs, ending, verified, verified_with, findings, critique } = jobs.at(-1)!;
  const spends = jobs.map(({ spend }) => spend);
  return {
    instance_id: instance.instance_id,
    level: instance.level ?? null,
    ...(instance.statement_by !== undefined && { statement_by: instance.statement_by }),
    configuration,
    outcome: 'error',
    error: jobs.find(({ error }) => error !== null)?.error ?? null,
    patch,
    diagnoses: jobs.flatMap(({ diagnoses }) => diagnoses),
    repairs,
    ending,
    verified,
    verified_with,
    turns: sum(spends.map(({ turns }) => turns)),
    tool_calls: sum(spends.map(({ toolCalls }) => toolCalls)),
    seconds: Math.round(10 * sum(spends.map(({ seconds }) => seconds))) / 10,
    cost_usd: sumIfKnown(spends.map(({ usd }) => usd)),
    cost_by_stage: Object.fromEntries(spends.flatMap(({ usdByStage }) => Object.entries(usdByStage))),
    failed_tests: [],
    test_output: '',
    suspect: [],
    findings,
    critique,
    trajectories: jobs.flatMap(({ trajectory }) => trajectory ?? []),
  };
}

/**
 * Officially a timeout is an error. Where the gold patch passes in time it is the patch's doing, and leaving such
 * attempts out would flatter the model.
 */
export function applyGrade(attempt: Attempt, grade: Grade): Attempt {
  // swarph wrote the diff, so one that does not apply is not the model's doing.
  const isOwnFault = isPatchFault(grade) && grade.fault !== 'does-not-apply';
  return {
    ...attempt,
    outcome: isOwnFault ? 'unresolved' : grade.outcome,
    error: grade.error,
    failed_tests: grade.failed_tests,
    test_output: keepFailures(grade.log, MOST_OUTPUT_CHARACTERS),
    suspect: grade.suspect,
  };
}

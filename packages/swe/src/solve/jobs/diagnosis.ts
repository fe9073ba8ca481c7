import { type Case, diagnose } from '@swarph/agent';
import type { ModelSpec } from '@swarph/models';
import { problemOf } from './problem.ts';
import type { Shift } from './shift.ts';

export async function addDiagnosis(shift: Shift, diagnoser: ModelSpec, failed?: Case['failed']): Promise<string> {
  const diagnosis = await shift.withBench('read', (bench) => {
    shift.enter(failed ? 'escalate' : 'diagnose');
    return diagnose(shift.workerFor(diagnoser), bench, { problem: problemOf(shift.job), failed });
  });
  shift.result.diagnoses.push(diagnosis);
  return diagnosis;
}

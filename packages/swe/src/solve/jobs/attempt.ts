import { type Implementation, NO_CHANGE, implement, sharedLimitMet } from '@swarph/agent';
import { diffOf } from '@swarph/workspace';
import { hiddenVerifier } from '../verify/hidden.ts';
import { runTestsTool } from '../verify/run-tests-tool.ts';
import type { Verifier } from '../verify/verifier.ts';
import { visibleVerifier } from '../verify/visible.ts';
import { assess } from './assess.ts';
import { sortChanges, undoForbidden } from './changes.ts';
import { addDiagnosis } from './diagnosis.ts';
import type { AttemptJob } from './job.ts';
import { problemOf } from './problem.ts';
import type { InstanceBench, Shift } from './shift.ts';

const PROTECTED = 'Existing tests and test configuration are protected: any change to them is undone.';

/** Implements and repairs. If that fails, the diagnoser sees why, and a second round starts from a clean checkout. */
export async function attempt(shift: Shift, job: AttemptJob): Promise<void> {
  const verifier = job.rules.tests === 'hidden' ? hiddenVerifier(shift) : visibleVerifier(shift);
  const { value: recalled } = await shift.site.journal.step('recall', async () => job.recalled ?? []);
  const round = (diagnosis: string): Promise<Implementation> =>
    shift.withBench('edit', (bench) => implementOn(bench, { shift, job, verifier, diagnosis, recalled }));

  const diagnosis = job.diagnosis ?? '';
  let kept = await round(diagnosis);
  const { failure } = kept;
  const canGoOn = !sharedLimitMet({ limits: job.rules.limits, meter: shift.result.spend });
  if (failure && !failure.isMinor && job.diagnoser && canGoOn) {
    const failed = { diagnosis, patch: shift.result.patch, failure };
    const second = await round(await addDiagnosis(shift, job.diagnoser, failed));
    if (sortChanges(second.diff, job).fix || !failed.patch) kept = second;
  }
  await assess(shift, job, kept);
}

interface Round {
  shift: Shift;
  job: AttemptJob;
  verifier: Verifier;
  diagnosis: string;
  recalled: string[];
}

async function implementOn(
  bench: InstanceBench,
  { shift, job, verifier, diagnosis, recalled }: Round,
): Promise<Implementation> {
  const { result } = shift;
  const keepFixIn = (diff: string): void => {
    result.patch = sortChanges(diff, job).fix || result.patch;
  };
  try {
    const implementation = await implement(shift.workerFor(job.implementer), bench, {
      problem: problemOf(job),
      diagnosis,
      notes: [...recalled, PROTECTED, verifier.note],
      extraTools: [runTestsTool(bench, job, verifier)],
      afterChange: () => undoForbidden(bench.workspace, job),
      async verify(diff) {
        const changes = sortChanges(diff, job);
        return changes.fix ? verifier.verify(changes) : NO_CHANGE;
      },
      onStage(stage) {
        if (stage === 'repair') result.repairs += 1;
        shift.enter(stage);
      },
    });
    keepFixIn(implementation.diff);
    return implementation;
  } catch (error) {
    // The edits so far were paid for. After Ctrl-C the workspace is gone, and the journal alone has them.
    await diffOf(bench.workspace).then(keepFixIn, () => {});
    throw error;
  }
}

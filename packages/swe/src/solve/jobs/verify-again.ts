// Earlier releases called a patch verified even where no existing test could have failed.
import { type Failure, critique } from '@swarph/agent';
import { SwarphError } from '@swarph/base';
import type { ToolCall } from '@swarph/models';
import { createHiddenVerifier } from '../verify/hidden.ts';
import { describeVerification } from './assess.ts';
import type { JobContext } from './job-context.ts';
import type { JobResult, SolveJob } from './job.ts';

/** Raise it when a patch that passed the verification may no longer pass. */
export const VERIFIER_VERSION = 2;

/** A result as its journal keeps it. */
export interface RecordedResult extends JobResult {
  verifierVersion?: number;
}

export function hasOutdatedPass({ rules }: SolveJob, { verified, verifierVersion = 1 }: RecordedResult): boolean {
  return verified && rules.tests === 'hidden' && verifierVersion < VERIFIER_VERSION;
}

/** Runs the existing tests on a finished attempt's patch, and amends its result. No model is called. */
export async function verifyAgain(context: JobContext, finished: JobResult): Promise<void> {
  const { result, host } = context;
  // Until the tests have run, the earlier pass counts for nothing.
  Object.assign(result, finished, { verified: false });
  context.enter('verify');
  const verifier = createHiddenVerifier(context);
  for (const { kind, value } of host.earlier) {
    await host.journal.step(kind, async () => value);
    if (kind !== 'tool') continue;
    // The verifier needs the test files that the model ran, and the tests that it marked as outdated.
    const { call } = value as { call: ToolCall };
    verifier.onCall?.(call);
    await verifier.tools.find(({ name }) => name === call.name)?.call(call.input);
  }

  let failure: Failure | null;
  try {
    failure = await verifier.checkRegressions(result.patch);
    result.verified_with = await verifier.describeTests(result.patch);
  } catch (error) {
    if (!(error instanceof SwarphError) || host.environment.signal?.aborted) throw error;
    // The repository may be gone by now. The patch and its grade still count.
    const summary = `Its tests could not be run again: ${error.message}`;
    failure = { class: 'dependency', summary, output: '', isMinor: true };
  }
  result.verified = failure === null;
  if (!failure) return;
  const findings = describeVerification(failure);
  const added = critique({ findings });
  const before = finished.critique ?? critique({ findings: [] });
  result.findings = [...findings, ...finished.findings];
  result.critique = {
    score: Math.max(0, before.score - (100 - added.score)),
    decision: before.decision === 'reject' ? 'reject' : added.decision,
    flags: [...added.flags, ...before.flags],
    other_flags: before.other_flags ?? before.flags,
  };
}

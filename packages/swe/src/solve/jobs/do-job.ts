import { type RecordedReply, isEmptyReply } from '@swarph/agent';
import { type JournalEntry, describeCause } from '@swarph/runs';
import { CRITIC_STEP } from './assess.ts';
import { addDiagnosis, attempt } from './attempt.ts';
import { startJob } from './job-context.ts';
import type { JobHost, JobResult, SolveJob } from './job.ts';
import { type RecordedResult, VERIFIER_VERSION, hasOutdatedPass, verifyAgain } from './verify-again.ts';

const RESULT = 'result';

/** An outage, a budget stop or a broken environment is returned as the result's `error`. */
export async function doJob(job: SolveJob, host: JobHost): Promise<JobResult> {
  const context = startJob(job, host);
  try {
    context.enter('prepare');
    const finished = findFinished(job, host.earlier);
    if (job.kind === 'diagnosis') await addDiagnosis(context, job.diagnoser);
    else if (finished && hasOutdatedPass(job, finished)) await verifyAgain(context, finished);
    else await attempt(context, job);
    await host.journal.step(
      RESULT,
      async (): Promise<RecordedResult> => ({ ...context.result, verifierVersion: VERIFIER_VERSION }),
      () => false,
    );
    return context.result;
  } catch (error) {
    return { ...context.result, error: describeCause(error, host.environment.signal) };
  }
}

/** The result of a finished job that needs no more work. */
export function findResult(job: SolveJob, journal: readonly JournalEntry[]): JobResult | undefined {
  const finished = findFinished(job, journal);
  return finished && !hasOutdatedPass(job, finished) ? finished : undefined;
}

/**
 * Of a finished solo attempt's steps, those that a cascade with the same first model would take. After a verified patch
 * nobody takes over, so the critic's reading and the result hold too.
 */
export function listFirstRoundSteps(solo: readonly JournalEntry[]): readonly JournalEntry[] {
  if ((solo.at(-1)?.value as JobResult | undefined)?.verified) return solo;
  return solo.slice(0, solo.findLastIndex(({ kind }) => kind === 'verification') + 1);
}

/**
 * The result of a job that an earlier run finished, unless it rests on an empty reply or diagnosis, or on another
 * critic.
 */
export function findFinished(job: SolveJob, journal: readonly JournalEntry[]): RecordedResult | undefined {
  const last = journal.at(-1);
  if (last?.kind !== RESULT) return undefined;
  const result = last.value as RecordedResult;
  const hasEmptyReply = journal.some(
    ({ kind, value }) => kind === 'reply' && value !== null && isEmptyReply(value as RecordedReply),
  );
  return hasEmptyReply || result.diagnoses.includes('') || !hasSameCritic(job, result, journal) ? undefined : result;
}

function hasSameCritic(job: SolveJob, result: JobResult, journal: readonly JournalEntry[]): boolean {
  const wanted = job.kind === 'attempt' && result.patch ? job.critic?.id : undefined;
  // A journal that names no critic is taken to have had this one, if it paid for any.
  const asked = journal.findLast(({ kind }) => kind === CRITIC_STEP)?.value ?? wanted;
  const isCriticWanted = wanted !== undefined;
  const wasCriticPaid = 'critique' in result.spend.usdByStage;
  return asked === wanted && wasCriticPaid === isCriticWanted;
}

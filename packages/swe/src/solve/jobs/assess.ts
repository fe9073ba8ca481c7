import {
  type Evidence,
  type Implementation,
  UnreadableVerdict,
  checkClaims,
  critique,
  openTree,
  requestReview,
  runStaticGates,
} from '@swarph/agent';
import { type Finding, listSome } from '@swarph/base';
import { applyPatch } from '@swarph/workspace';
import type { Verifier } from '../verify/verifier.ts';
import type { JobContext } from './job-context.ts';
import type { AttemptJob } from './job.ts';

export const CRITIC_STEP = 'critic';

/** What a round of implementing and repairing came to, or one of its versions. */
export interface Round extends Omit<Implementation, 'repairs'> {
  fix: string;
  hasCommitted?: boolean;
  /** Protected files that the model changed. */
  undone: ReadonlySet<string>;
}

/** Records what the attempt came to, and what the patch gates and the critic make of it. */
export async function assess(context: JobContext, job: AttemptJob, verifier: Verifier, round: Round): Promise<void> {
  const { result } = context;
  const { fix, failure, ending } = round;
  const findings = [...listOwnFindings(round, verifier), ...(await checkFix(context, fix))];
  Object.assign(result, {
    patch: fix,
    ending,
    verified: failure === null,
    findings,
    verified_with: fix ? await verifier.describeTests(fix) : [],
  });
  const reading = await requestCriticReview(context, job);
  result.critique = critique({ findings: result.findings, reading, failure: fix ? undefined : failure?.summary });
}

async function checkFix(context: JobContext, fix: string): Promise<Finding[]> {
  if (!fix) return [];
  return context.withCheckout(async ({ workspace }) => {
    await applyPatch(workspace, fix);
    return runStaticGates(fix, openTree(workspace));
  });
}

function listOwnFindings(
  { fix, diff, failure, finalMessage, hasCommitted, undone }: Round,
  verifier: Verifier,
): Finding[] {
  const hasFailed = fix !== '' && failure !== null && !failure.isMinor;
  const warning = (rule: string, message: string): Finding => ({
    gate: rule.split('/')[0]!,
    rule,
    severity: 'warning',
    message,
  });
  return [
    ...(hasFailed ? [{ ...warning('runtime/verification', failure.summary), severity: 'error' } as const] : []),
    ...(failure?.isMinor ? [warning('runtime/unproven', `The patch is unverified. ${failure.summary}`)] : []),
    ...verifier.listOutdated().map((message) => warning('tests/outdated', message)),
    ...(undone.size > 0
      ? [warning('tests/protected-file', `The agent changed ${listSome([...undone])}, which was undone.`)]
      : []),
    ...checkClaims(finalMessage, {
      diff,
      hasCommitted,
      undone: [...undone],
      testsPassed: hasFailed ? false : undefined,
    }),
  ];
}

async function requestCriticReview(context: JobContext, job: AttemptJob): Promise<Evidence['reading']> {
  const { patch: diff, findings } = context.result;
  if (!job.critic || !diff) return undefined;
  context.enter('critique');
  // What another critic said must not be replayed as this one's.
  const { id } = job.critic;
  await context.host.journal.step(
    CRITIC_STEP,
    async () => id,
    (recorded) => recorded === id,
  );
  try {
    const reading = await requestReview(context.createAgent(job.critic), { diff, findings, task: context.problem });
    findings.push(...reading.findings);
    return reading;
  } catch (error) {
    if (!(error instanceof UnreadableVerdict)) throw error;
    // The grade does not rest on the critic, so the attempt is flagged and goes on.
    findings.push({ gate: 'model', rule: 'model/no-verdict', severity: 'warning', message: error.message });
    return undefined;
  }
}

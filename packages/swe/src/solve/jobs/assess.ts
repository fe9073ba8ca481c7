import {
  type Evidence,
  type Failure,
  type Implementation,
  UnreadableVerdict,
  checkClaims,
  critique,
  findProductCode,
  openTree,
  requestReview,
  runStaticGates,
} from '@swarph/agent';
import { type Finding, listSome } from '@swarph/base';
import { applyPatch, parsePatchFiles } from '@swarph/workspace';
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
  const { advice, productCode } = await checkFix(context, fix);
  const findings = [...listOwnFindings(round, verifier, productCode), ...advice];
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

/** The static gates' findings, and the files with a test's name that are product code. */
async function checkFix(context: JobContext, fix: string): Promise<{ advice: Finding[]; productCode?: Set<string> }> {
  if (!fix) return { advice: [] };
  return context.withCheckout(async ({ workspace }) => {
    await applyPatch(workspace, fix);
    const tree = openTree(workspace);
    return { advice: await runStaticGates(fix, tree), productCode: await findProductCode(tree, parsePatchFiles(fix)) };
  });
}

function warning(rule: string, message: string): Finding {
  return { gate: rule.split('/')[0]!, rule, severity: 'warning', message };
}

export function describeVerification({ isMinor, summary }: Failure): Finding[] {
  if (isMinor) return [warning('runtime/unproven', `The patch is unverified. ${summary}`)];
  return [{ ...warning('runtime/verification', summary), severity: 'error' }];
}

function listOwnFindings(
  { fix, diff, failure, finalMessage, hasCommitted, undone }: Round,
  verifier: Verifier,
  productCode: ReadonlySet<string> | undefined,
): Finding[] {
  const hasFailed = fix !== '' && failure !== null && !failure.isMinor;
  return [
    ...(fix !== '' && failure ? describeVerification(failure) : []),
    ...verifier.listOutdated().map((message) => warning('tests/outdated', message)),
    ...(undone.size > 0
      ? [warning('tests/protected-file', `The agent changed ${listSome([...undone])}, which was undone.`)]
      : []),
    ...checkClaims(finalMessage, {
      diff,
      productCode,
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

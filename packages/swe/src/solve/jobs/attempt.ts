import {
  type Agent,
  type DiagnoseOptions,
  NO_CHANGE,
  describeTakeover,
  diagnose,
  findReachedLimit,
  implement,
  trackOmissions,
} from '@swarph/agent';
import type { ModelSpec } from '@swarph/models';
import { type Workspace, diffOf } from '@swarph/workspace';
import { createHiddenVerifier } from '../verify/hidden.ts';
import { type Verifier, runTestsTool } from '../verify/verifier.ts';
import { createVisibleVerifier } from '../verify/visible.ts';
import { type Round, assess } from './assess.ts';
import { sortChanges, undoForbidden } from './changes.ts';
import type { Checkout, JobContext } from './job-context.ts';
import type { AttemptJob } from './job.ts';

const PROTECTED = 'Existing tests and test configuration are protected: any change to them is undone.';

interface RoundPlan {
  agent: Agent;
  diagnosis: string;
  notes: string[];
  /** The stage that pays for the whole round. The default is `implement`, and then `repair`. */
  stage?: 'escalate';
}

/**
 * Implements and repairs. If that fails, a second round starts from a clean checkout: by the stronger model of a
 * cascade, or after the diagnoser of a hybrid has seen why.
 */
export async function attempt(context: JobContext, job: AttemptJob): Promise<void> {
  const verifier = job.rules.tests === 'hidden' ? createHiddenVerifier(context) : createVisibleVerifier(context);
  const { value: notes } = await context.host.journal.step('recall', async () => job.recalled ?? []);
  const versions: Round[] = [];
  const runRoundWith = (plan: RoundPlan): Promise<Round> =>
    context.withCheckout((checkout) => runRound(context, checkout, { ...plan, verifier, versions }));

  const agent = context.createAgent(job.implementer);
  const diagnosis = job.diagnosis ?? '';
  const first = await runRoundWith({ agent, diagnosis, notes });
  const { fix: patch } = first;
  const failure = first.failure && {
    ...first.failure,
    summary: [first.failure.summary, ...verifier.listOutdated()].join('\n'),
  };
  let last = first;
  const successor = job.escalateTo && withFreshTime(context.createAgent(job.escalateTo));
  if (failure && successor && !findReachedLimit(successor)) {
    last = await runRoundWith({
      agent: successor,
      diagnosis,
      notes: [...notes, ...describeTakeover(patch, failure)],
      stage: 'escalate',
    });
  } else if (failure && !failure.isMinor && job.diagnoser && !findReachedLimit(agent)) {
    last = await runRoundWith({
      agent,
      diagnosis: await addDiagnosis(context, job.diagnoser, { diagnosis, patch, failure }),
      notes,
    });
  }
  return assess(
    context,
    job,
    verifier,
    (await chooseVersion(last, versions, verifier)) ?? (last.fix || !first.fix ? last : first),
  );
}

/** A patch that was shown to fix the problem is not given up for a later one that passes only by undoing it. */
async function chooseVersion(last: Round, versions: readonly Round[], verifier: Verifier): Promise<Round | undefined> {
  const proven = versions.findLast(({ failure }) => failure?.fixesProblem);
  if (!proven || !last.failure || last.failure.fixesProblem) return undefined;
  const stillFixes =
    last.failure.isMinor && (await verifier.reproduces?.({ fix: last.fix, scratch: sortChanges(proven.diff).scratch }));
  return stillFixes ? undefined : proven;
}

/** A slow first model must not stop the one that takes over. The dollar limit stays the whole attempt's. */
function withFreshTime(agent: Agent): Agent {
  const { limits, meter } = agent;
  return { ...agent, limits: { ...limits, minutes: limits.minutes + meter.seconds / 60 } };
}

export async function addDiagnosis(
  context: JobContext,
  diagnoser: ModelSpec,
  failed?: DiagnoseOptions['failed'],
): Promise<string> {
  const diagnosis = await context.withCheckout((checkout) => {
    context.enter(failed ? 'escalate' : 'diagnose');
    const extraTools = [runTestsTool(checkout, context.job)];
    return diagnose(context.createAgent(diagnoser), checkout, { problem: context.problem, extraTools, failed });
  });
  context.result.diagnoses.push(diagnosis);
  return diagnosis;
}

async function runRound(
  context: JobContext,
  checkout: Checkout,
  { agent, diagnosis, notes, stage: payer, verifier, versions }: RoundPlan & { verifier: Verifier; versions: Round[] },
): Promise<Round> {
  const { workspace } = checkout;
  const { job, result } = context;
  const undone = new Set<string>();
  const omissions = trackOmissions(workspace);
  const headBefore = await headOf(workspace);
  const keepFixIn = (diff: string): void => {
    result.patch = sortChanges(diff).fix || result.patch;
  };
  try {
    const made = await implement(agent, checkout, {
      problem: context.problem,
      diagnosis,
      notes: [...notes, PROTECTED, verifier.note],
      extraTools: [runTestsTool(checkout, job, verifier), ...verifier.tools],
      onCall: verifier.onCall,
      afterChange: () => undoForbidden(workspace, job, undone, omissions),
      async verify(diff) {
        const changes = sortChanges(diff);
        return changes.fix ? verifier.verify(changes) : NO_CHANGE;
      },
      verifiesPassAgain: true,
      onVerified: ({ diff, failure }) =>
        versions.push({ diff, failure, fix: sortChanges(diff).fix, ending: 'finished', finalMessage: '', undone }),
      onStage(stage) {
        if (stage === 'repair') result.repairs += 1;
        context.enter(stage === 'verify' ? stage : (payer ?? stage));
      },
    });
    keepFixIn(made.diff);
    return { ...made, fix: sortChanges(made.diff).fix, undone, hasCommitted: (await headOf(workspace)) !== headBefore };
  } catch (error) {
    // The edits so far were paid for. After Ctrl-C the workspace is gone, and the journal alone has them.
    await diffOf(workspace).then(keepFixIn, () => {});
    throw error;
  }
}

async function headOf(workspace: Workspace): Promise<string> {
  return (await workspace.exec('git rev-parse HEAD', { timeoutMs: 60_000 })).output;
}

import { type Finding, SwarphError, listSome } from '@swarph/base';
import { type Workspace, applyPatch, diffOf, parsePatchFiles } from '@swarph/workspace';
import {
  type Agent,
  type Critique,
  type Failure,
  type Implementation,
  NO_CHANGE,
  type RuntimeResult,
  checkClaims,
  critique,
  findProductCode,
  implement,
  openTree,
  runStaticGates,
  trackOmissions,
  wrapInTag,
} from '@swarph/agent';
import type { IsAllowed } from './guard/path-guard.ts';
import { type GuardReport, watchCheckout } from './guard/watch.ts';
import { type RepositoryContext, recallNotes, toolContextFor } from './context.ts';

export interface GoalSpec {
  goal: string;
  /** The allowed paths, as the model is told them. */
  allow: readonly string[];
  isAllowed: IsAllowed;
  command: string;
  diagnosis?: string;
  /** Further paragraphs for the model. */
  notes?: readonly string[];
  /** Earlier work that the model goes on from. It is judged as part of the model's change. */
  startingPatch?: string;
  /** The runtime gate, on a fresh checkout with the patch. */
  check(patch: string): Promise<RuntimeResult>;
}

interface Judgement extends GuardReport {
  diff: string;
  /** Null only when the guard and the runtime gate have both passed. */
  failure: Failure | null;
  /** Absent when it was not reached. */
  runtime?: RuntimeResult;
}

export interface GoalAttempt extends Judgement, Pick<Implementation, 'repairs' | 'ending' | 'finalMessage'> {
  claims: Finding[];
}

/** Lets a model work towards a goal in a private checkout, under the path guard, with the usual repairs. */
export async function attemptGoal(
  context: RepositoryContext,
  agent: Agent,
  workspace: Workspace,
  spec: GoalSpec,
): Promise<GoalAttempt> {
  const guard = await watchCheckout(workspace, spec.isAllowed);
  const started = spec.startingPatch ? await applyPatch(workspace, spec.startingPatch) : undefined;
  if (started?.applied === false) throw new SwarphError(`the earlier patch does not apply: ${started.output}`);
  const checked = new Map<string, RuntimeResult>();

  async function judge(diff: string): Promise<Judgement> {
    const report = await guard();
    if (report.violations.length > 0) return { ...report, diff, failure: guardFailure(report.violations) };
    if (diff === '') return { ...report, diff, failure: NO_CHANGE };
    const runtime = checked.get(diff) ?? (await spec.check(diff));
    checked.set(diff, runtime);
    return { ...report, diff, runtime, failure: runtime.failure };
  }

  const omissions = trackOmissions(workspace);
  const notes = [
    'You may change only the paths below. Any other edit, scratch file, link or change of mode fails the work; scratch files go in $TMPDIR.',
    wrapInTag('allowed_paths', spec.allow.join('\n')),
    'This command must pass on a fresh checkout with your change, and also with the tests as they were before it:',
    wrapInTag('command', spec.command),
    ...(spec.notes ?? []),
    ...recallNotes(context, [spec.goal, ...spec.allow].join(' ')),
  ];
  const { repairs, ending, finalMessage } = await implement(agent, toolContextFor(context, workspace), {
    problem: spec.goal,
    diagnosis: spec.diagnosis,
    notes,
    afterChange: async () => ({
      hasEdits: (await omissions.diff()) !== '',
      notice: omissions.takeNotices().join('\n') || undefined,
    }),
    verify: async (diff) => (await judge(diff)).failure,
    onStage: (stage) => context.showStatus(stage),
  });

  // Judged afresh, since the loop's verdict may be one that an earlier run recorded.
  const onStray = (path: string): void => context.run.warn(`${path} is binary or large, and is not in the patch.`);
  const judgement = await judge(await diffOf(workspace, { onStray }));
  const { diff, runtime, hasCommitted, violations } = judgement;
  // Nothing runs in a checkout that the guard has rejected.
  const productCode =
    violations.length > 0 ? undefined : await findProductCode(openTree(workspace), parsePatchFiles(diff));
  const testsPassed = runtime?.findings.every(({ rule }) => rule !== 'runtime/failed');
  return {
    ...judgement,
    repairs,
    ending,
    finalMessage,
    claims: checkClaims(finalMessage, { diff, productCode, testsPassed, hasCommitted }),
  };
}

/** What the guard, the runtime gate, the claims and the static gates found. */
export async function gatherFindings(
  { diff, violations, runtime, claims }: GoalAttempt,
  workspace: Workspace,
): Promise<Finding[]> {
  const advice = await runStaticGates(diff, violations.length > 0 ? undefined : openTree(workspace));
  return [...violations, ...(runtime?.findings ?? []), ...claims, ...advice];
}

export function critiqueAttempt(findings: readonly Finding[], failure: Failure | null): Critique {
  const isExplained = findings.some(({ severity }) => severity === 'error');
  return critique({ findings, failure: isExplained ? undefined : failure?.summary });
}

function guardFailure(violations: readonly Finding[]): Failure {
  const paths = listSome(violations.map(({ file = '' }) => file));
  const output = violations.slice(0, 20).map(({ file, message }) => `${file}: ${message}`);
  return {
    class: 'test',
    summary: `The path guard rejects the edits to ${paths}.`,
    output: [...output, 'Undo these edits.'].join('\n'),
  };
}

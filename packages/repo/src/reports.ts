import { critiqueSchema, decisionSchema } from '@swarph/agent';
import {
  type Finding,
  type GateStatus,
  type Outcome,
  type Stored,
  VERSION,
  amount,
  count,
  defineFormat,
  described,
  findingSchema,
  gateStatusSchema,
  judgeGate,
  outcomeSchema,
  strings,
  sumIfKnown,
  z,
} from '@swarph/base';
import { orWarn } from '@swarph/runs';
import type { RepositoryContext } from './context.ts';

const headingSchema = z.object({
  swarph_version: z.string(),
  ok: z.boolean(),
  outcome: outcomeSchema,
  errors: described('What did not run, and why.', strings),
  warnings: strings,
  repository: z.string(),
  commit: described("The repository's HEAD.", z.string()),
  model: z.nullable(z.string()),
  cost_usd: described('Spent by this command. Null when unknown.', z.nullable(amount)),
  premium_requests: described('Only on a plan that bills by them.', z.optional(z.nullable(amount))),
});

const checksSchema = z.extend(headingSchema, {
  files: strings,
  gates: z.record(z.string(), gateStatusSchema),
  findings: z.array(findingSchema),
});

export const trialReportFormat = defineFormat({
  name: 'trial report',
  description: 'What `swarph trial --json` prints, and a saved trial holds.',
  version: 1,
  schema: z.extend(checksSchema, {
    verified: z.boolean(),
    goal: z.string(),
    allow: strings,
    verify: z.string(),
    sandbox: z.string(),
    violations: described('Paths that the guard rejects.', strings),
    workdir: z.string(),
    patch_file: described('Null, as `critique` is, when the provider did not run.', z.nullable(z.string())),
    critique: z.nullable(critiqueSchema),
    repairs: count,
    ending: z.nullable(z.string()),
  }),
});

const fixSchema = z.object({
  applied: z.boolean(),
  confirmed: described('The findings that the repairs were for.', z.optional(strings)),
  files: strings,
  unresolved: described('Areas that still have a confirmed finding.', strings),
  patch_file: z.nullable(z.string()),
});

/** The static gates alone can find fault with a change, but are no ground to approve it. */
export function isUnchecked(gates: Record<string, GateStatus>): boolean {
  return gates.runtime === 'skipped' && gates.model === 'skipped';
}

export const reviewReportFormat = defineFormat({
  name: 'review report',
  description: 'What `swarph review --json` prints, and a saved review holds.',
  version: 2,
  migrations: {
    1: (old: { decision: string | null; gates: Record<string, GateStatus> }) =>
      old.decision === 'approve' && isUnchecked(old.gates) ? { ...old, decision: 'unverified', score: null } : old,
  },
  schema: z.extend(checksSchema, {
    scope: z.enum(['working-tree', 'commits', 'whole-tree']),
    base: described('The commit that the change is compared with.', z.string()),
    decision: described(
      '`unverified` when nothing was built, tested or read, which is no verdict. Null when there is nothing to review, or when a gate did not run.',
      z.nullable(z.enum([...decisionSchema.options, 'unverified'])),
    ),
    score: z.nullable(amount),
    areas: described(
      'What the model read at one time, and its verdict on each.',
      z.array(
        z.object({
          name: z.string(),
          files: strings,
          decision: z.nullable(decisionSchema),
          summary: z.nullable(z.string()),
        }),
      ),
    ),
    fix: z.nullable(fixSchema),
  }),
});

const goalResultSchema = z.object({
  id: z.string(),
  goal: z.string(),
  needs: strings,
  state: described(
    'A `held` goal waits for a person. A `blocked` one needs a goal that did not merge.',
    z.enum(['merged', 'rejected', 'held', 'blocked', 'not-run']),
  ),
  reason: described('Why it did not merge.', z.nullable(z.string())),
  commit: z.nullable(z.string()),
  files: strings,
  findings: z.array(findingSchema),
  critique: z.nullable(critiqueSchema),
  merge_repairs: described('Times that it was done again on a newer base.', count),
  patch_file: described('In the folder of the run. Null with no patch.', z.nullable(z.string())),
  cost_usd: z.nullable(amount),
});

export const swarmReportFormat = defineFormat({
  name: 'swarm report',
  description: 'What `swarph swarm --json` prints, and a saved swarm holds.',
  version: 1,
  schema: z.extend(headingSchema, {
    finished: described('False while it runs, and after it was killed. Otherwise absent.', z.optional(z.boolean())),
    goals: z.array(goalResultSchema),
    bundle: described(
      'A git bundle with the merged commits on its branch `main`. Null when there are none.',
      z.nullable(z.string()),
    ),
    branch: described('The branch that was added to the repository.', z.nullable(z.string())),
  }),
});

export type GoalResult = z.infer<typeof goalResultSchema>;
export type SwarmReport = Stored<typeof swarmReportFormat>;
export type TrialReport = Stored<typeof trialReportFormat>;
export type ReviewReport = Stored<typeof reviewReportFormat>;
export type FixReport = z.infer<typeof fixSchema>;

/** Completes a report with what every kind has, and saves it with the run. */
export async function saveReport<Body extends { version: number }>(
  { run, repository }: RepositoryContext,
  { outcome, errors }: { outcome: Outcome; errors: string[] },
  body: Body,
): Promise<z.infer<typeof headingSchema> & Body> {
  const { actual_usd, rows } = run.costs.attribution();
  const premiums = rows.flatMap(({ actual }) =>
    actual.premium_requests === undefined ? [] : [actual.premium_requests],
  );
  const report = {
    swarph_version: VERSION,
    ok: outcome === 'passed',
    outcome,
    errors,
    warnings: run.warnings,
    repository: repository.root,
    commit: repository.head,
    model: run.models[0]?.spec.label ?? null,
    cost_usd: actual_usd,
    premium_requests: premiums.length > 0 ? sumIfKnown(premiums) : undefined,
    ...body,
  };
  await orWarn(
    () => run.save(report),
    (cause) => run.warn(`The run was not saved: ${cause}.`),
  );
  return report;
}

export function statusesOf(gates: readonly string[], findings: readonly Finding[]): Record<string, GateStatus> {
  return Object.fromEntries(
    gates.map((gate) => [gate, judgeGate(findings.filter((finding) => finding.gate === gate))]),
  );
}

import { critiqueSchema } from '@swarph/agent';
import { type Stored, amount, count, defineFormat, described, findingSchema, fraction, strings, z } from '@swarph/base';

export const testsSchema = z.enum(['hidden', 'visible']);
const paidStageSchema = z.enum(['diagnose', 'implement', 'repair', 'escalate', 'critique']);

const configurationSchema = z.object({
  label: described('`light`, `strong + light` for a hybrid, or `light → strong` for a cascade.', z.string()),
  model: z.string(),
  diagnose_model: described(
    'With --diagnosis, the model that the file names, or `saved diagnosis`.',
    z.nullable(z.string()),
  ),
  escalate_model: described('Takes over where verification fails or proves nothing.', z.optional(z.string())),
});

const attemptSchema = z.object({
  instance_id: z.string(),
  level: described('`L0` to `L6`, where known.', z.nullable(z.string())),
  statement_by: described('For a mined instance, where its statement came from.', z.optional(z.string())),
  configuration: z.string(),
  outcome: described(
    '`error` (did not run) and `held` (waits for a person) are no verdicts.',
    z.enum(['resolved', 'unresolved', 'empty', 'error', 'held']),
  ),
  error: z.nullable(z.string()),
  patch: z.string(),
  rejected_patch: described('What a person turned down. The attempt then counts as empty.', z.optional(z.string())),
  diagnoses: described('A second one comes from the escalation.', strings),
  repairs: count,
  ending: described('Why the implementer last stopped, such as `finished` or `step-limit`.', z.nullable(z.string())),
  verified: described("It passed the loop's own verification, which is not the grade.", z.boolean()),
  verified_with: described('The test files, or the command, that the verification ran.', z.optional(strings)),
  turns: described('A diagnosis that several implementers share counts in full for each.', count),
  tool_calls: count,
  seconds: amount,
  cost_usd: described('Null when unknown.', z.nullable(amount)),
  cost_by_stage: z.partialRecord(paidStageSchema, z.nullable(amount)),
  failed_tests: described('Graded tests that did not pass.', strings),
  test_output: z.string(),
  suspect: described('Reasons to distrust a resolved patch.', strings),
  findings: z.array(findingSchema),
  critique: z.nullable(critiqueSchema),
  // A report may come from anyone, and must not lead a reader to other files.
  trajectories: described(
    "Files, relative to the report's folder.",
    z.array(z.string().check(z.regex(/^trajectories\/[^/\\]+\.jsonl$/))),
  ),
});

const stoppingSchema = z.object({
  decided: z.boolean(),
  instances_needed: described(
    'About how many instances in all would decide it. Null if it is decided, or if more would not help.',
    z.optional(z.nullable(count)),
  ),
  attempts_in_full: count,
  critical_z: described(
    'By configuration: what takes the place of 1.96 in its interval.',
    z.record(z.string(), amount),
  ),
  pairs: z.array(
    z.object({
      a: z.string(),
      b: z.string(),
      difference: z.number(),
      interval: z.tuple([z.number(), z.number()]),
      p: fraction,
      significant: z.boolean(),
    }),
  ),
});

const recommendationSchema = z.object({
  margin: fraction,
  instances: count,
  configuration: described('The cheapest that is shown to be within the margin of the best.', z.nullable(z.string())),
  reason: z.enum(['within-margin', 'too-few-instances', 'unsure-instances', 'nothing-resolved', 'nothing-to-compare']),
  undecided: described(
    'A cheaper one that more instances may show to be within the margin. With no recommendation, the one that needs the fewest.',
    z.nullable(z.object({ configuration: z.string(), more_instances: count })),
  ),
  unsure: described('One that only unsure instances keep from being shown.', z.nullable(z.string())),
  unpriced: described('Those whose cost is unknown. They count as the most expensive.', strings),
});

export const solveReportFormat = defineFormat({
  name: 'solve report',
  description: 'The result of `swe run`. It is rewritten as attempts end, so that a run in progress can be shown.',
  version: 1,
  schema: z
    .object({
      swarph_version: z.string(),
      started_at: z.string().check(z.regex(/^\d{4}-\d\d-\d\d/)),
      finished: described('False while it runs, and after it was killed.', z.boolean()),
      ok: described('Every attempt got a verdict.', z.boolean()),
      errors: strings,
      instances: described("A dataset's name, or a file's.", z.string()),
      tests: described("With `visible`, figures are not comparable with the leaderboard's.", testsSchema),
      knowledge: described('Outcomes of earlier work on the repository were recalled into prompts.', z.boolean()),
      sandbox: z.string(),
      settings: described('Model settings and limits.', z.record(z.string(), z.unknown())),
      configurations: z.array(configurationSchema),
      stopping: described('Only with --until-decided.', z.optional(stoppingSchema)),
      recommendation: described('Once a run of several configurations has finished.', z.optional(recommendationSchema)),
      attempts: z.array(attemptSchema),
    })
    .check(
      z.refine(
        ({ attempts, configurations }) =>
          attempts.every((attempt) => configurations.some(({ label }) => label === attempt.configuration)),
        'an attempt is by none of the configurations',
      ),
    ),
  advice: 'Copy it afresh from the --out folder of `swarph swe run`.',
  maxMegabytes: 500,
});

export type SolveReport = Stored<typeof solveReportFormat>;
export type Configuration = z.infer<typeof configurationSchema>;
/** One configuration's one try at one instance. */
export type Attempt = z.infer<typeof attemptSchema>;
export type Recommendation = z.infer<typeof recommendationSchema>;
export type TestVisibility = z.infer<typeof testsSchema>;
export type PaidStage = z.infer<typeof paidStageSchema>;

import { type Stored, amount, count, defineFormat, described, fraction, strings, withCommas, z } from '@swarph/base';
import { ranksOf } from '@swarph/engine';
import { type CostAttribution, costAttributionFormat } from '@swarph/runs';
import { detailRowSchema } from '../answers/model-answers.ts';
import { auditSchema, upgradeAuditFromEngine2 } from './audit-report.ts';
import { breakdownsSchema } from './breakdowns.ts';

const intervalSchema = z.tuple([z.number(), z.number()]);
const settingsSchema = z.record(z.string(), z.unknown());

export const discriminationSchema = z.object({
  verdict: z.enum(['separates', 'flat', 'inconclusive']),
  p: described('The chance of a spread this large if the models were alike.', fraction),
  spread: described('The worst mean distance minus the best.', fraction),
  tasks_needed: described('How many tasks would resolve that spread, with 80% power.', z.nullable(count)),
  unsure: described('Unsure replies are why it is inconclusive.', z.optional(z.boolean())),
});

const boardRowSchema = z.object({
  rank: described('By mean distance. Ties share one, and an incomplete model has none.', z.nullable(count)),
  label: z.string(),
  model_id: z.string(),
  backend: z.string(),
  answered_by: described('The model that the server said it was.', z.optional(z.string())),
  settings: described('Null where recorded replies do not say.', z.nullable(settingsSchema)),
  system_hash: described('Of the system text that it was sent.', z.optional(z.string())),
  template_hash: described('Of the template that its prompts were put into, if any.', z.optional(z.string())),
  accuracy: described(
    'The weighted share of right answers. An unsure one is not right. An audit counts partial credit. Null in a run of engine 1.',
    z.nullable(fraction),
  ),
  unsure: described(
    'The weighted share of unsure answers. The true accuracy is up to this much higher. Null with no accuracy, and in a run that left tasks out.',
    z.nullable(fraction),
  ),
  accuracy_interval: described(
    'At 95%, as every interval is. Each spans both countings of unsure replies.',
    z.nullable(intervalSchema),
  ),
  mean_distance: described('Weighted. An unsure reply counts as 1. Lower is better.', z.nullable(fraction)),
  interval: z.nullable(intervalSchema),
  per_class: z.record(
    z.string(),
    z.object({ n: count, hits: count, unsure: z.optional(count), hit_rate: fraction, mean_distance: fraction }),
  ),
  ...breakdownsSchema.shape,
  beats_baseline: described('By the paired test. Null unless it answered every task.', z.nullable(z.boolean())),
  ran: described('Tasks with a reply to every repeat.', count),
  tasks_total: count,
  complete: described('Every call got a reply. An incomplete model is not ranked or compared.', z.boolean()),
  format_kept: described('The share of replies that kept to the format.', z.nullable(fraction)),
  errors: count,
  parse_fail: count,
  truncated: count,
  total_tokens: z.nullable(amount),
  cost_usd: described('With what cached replies once cost. Null when unknown.', z.nullable(amount)),
  mean_latency_s: z.nullable(amount),
  estimated: described('Some token counts come from the length of the text.', z.boolean()),
});

const pairSchema = z.object({
  a: z.string(),
  b: z.string(),
  difference: described('The mean distance of a minus that of b: negative when a is better.', z.number()),
  interval: intervalSchema,
  p: described("From the paired test, after Holm's correction.", fraction),
  significant: described(
    '`p` is at most 5%, and the interval excludes 0, with unsure replies counted wrong and counted right.',
    z.boolean(),
  ),
  unsure: described('It is real under one counting of unsure replies, and not under both.', z.optional(z.boolean())),
});

const boardSchema = z.object({
  board: z.array(boardRowSchema),
  pairs: z.array(pairSchema),
  discrimination: described('Null with fewer than two complete models.', z.nullable(discriminationSchema)),
  baseline: described(
    'The best that a strategy which solves nothing scores here.',
    z.nullable(
      z.object({
        strategy: z.string(),
        description: z.string(),
        accuracy: z.nullable(fraction),
        mean_distance: fraction,
      }),
    ),
  ),
  partial_credit: described('If false, a mean distance is 1 minus the accuracy.', z.boolean()),
  left_out: described(
    'Only in a run of engine 2: tasks with unsure replies, which its figures do not cover.',
    z.optional(strings),
  ),
  stopping: described(
    'With --until-decided: the calls that the result rests on, and those of the whole run.',
    z.optional(
      z.object({
        decided: z.boolean(),
        tasks_needed: described(
          'About how many tasks in all would decide it. Null if it is decided, or if more would not help.',
          z.optional(z.nullable(count)),
        ),
        tasks_asked: count,
        calls: count,
        calls_in_full: count,
      }),
    ),
  ),
  good_enough: described(
    'With --margin: the cheapest model that is shown to be within it of the best, and the cheaper one that may be.',
    z.optional(
      z.object({
        margin: fraction,
        best: z.string(),
        label: z.string(),
        share_saved: described("Of the best model's cost. Null when a cost is unknown.", z.nullable(fraction)),
        undecided: z.nullable(z.object({ label: z.string(), tasks_needed: count })),
        unsure: described(
          'A cheaper model that unsure replies keep from being shown within it.',
          z.optional(z.string()),
        ),
      }),
    ),
  ),
  detail: described('By label: a row for each call.', z.record(z.string(), z.array(detailRowSchema))),
});

export const runHeadSchema = z.object({
  warnings: strings,
  theme: z.string(),
  tasks_total: count,
  recorded: described('The file that replies were read from. Null if all are live.', z.nullable(z.string())),
  waivers: described("Findings that the pack's author waived.", strings),
  pack: z.object({ file: z.nullable(z.string()), hash: z.string(), version: z.nullable(z.string()) }),
  engine_version: z.string(),
  swarph_version: z.string(),
  node_version: z.string(),
});

const fingerprintSchema = z.object({
  id: z.string(),
  question: z.string(),
  key: z.string(),
  must_pass: z.optional(z.boolean()),
});

const reportSchema = z.object({
  ok: described(
    'Every model answered every task, and none is unsure on over half of them. Low scores are still ok.',
    z.boolean(),
  ),
  errors: strings,
  ...runHeadSchema.shape,
  settings: described(
    'For live models: repeats, the choice of tasks, and the settings that all share.',
    settingsSchema,
  ),
  judge: described('The model that decided what rules could not.', z.optional(z.string())),
  costs: described(
    'What this command sent and spent.',
    z.nullable(costAttributionFormat.schema as z.ZodMiniType<CostAttribution>),
  ),
  ...boardSchema.shape,
  audit: described('From `bench audit`: how the logs of another harness compare.', z.optional(auditSchema)),
  fingerprints: described(
    'Hashes by which `diff` tells what was edited in each task.',
    z.optional(z.array(fingerprintSchema)),
  ),
});

type Fields = z.infer<typeof reportSchema>;
type Version2 = Fields & { unjudged: string[] };

export const runReportFormat = defineFormat({
  name: 'run report',
  description: 'What `bench run --report json` prints, and a saved run holds.',
  version: 3,
  schema: reportSchema.check(
    z.refine(
      ({ board, detail }) => board.every(({ label }) => Object.hasOwn(detail, label)),
      'a model of the board has no detail',
    ),
  ),
  migrations: { 1: upgradeFromEngine1, 2: upgradeFromEngine2 },
  advice: 'Name a run from `swarph bench runs`, or the file that `--report json` printed for one pack.',
  maxMegabytes: 500,
});

export type RunReport = Stored<typeof runReportFormat>;
export type Board = z.infer<typeof boardSchema>;
export type BoardRow = z.infer<typeof boardRowSchema>;
/** The part of a report that is known before the first call. */
export type RunHead = z.infer<typeof runHeadSchema>;

export interface RunEstimate extends Pick<RunReport, 'errors' | 'warnings' | 'theme' | 'tasks_total'> {
  version: 1;
  ok: true;
  dry_run: true;
  costs: CostAttribution;
}

/**
 * The scores stay as they were. Engine 1 gave partial credit and never said right or wrong, so no accuracy is made up.
 */
function upgradeFromEngine1({
  near_misses: nearMisses = [],
  ...report
}: Fields & { near_misses?: { kind: string; count: number; advice: string }[] }): Version2 {
  const { board, detail, baseline } = report;
  const warnings = (report as Partial<Fields>).warnings ?? [];
  const ranks = ranksOf(board.map(({ complete, mean_distance }) => (complete ? mean_distance : null)));
  const unmeasured = { accuracy: null, accuracy_interval: null, format_kept: null };
  const details = board.map(({ label }) => [
    label,
    detail[label]!.map((row) => ({ ...row, correct: null, format_kept: null })),
  ]);
  const notes = nearMisses.map(
    (miss) => `Near misses (${miss.kind}): ${withCommas(miss.count)} lost score for form alone. ${miss.advice}`,
  );
  return {
    ...report,
    warnings: [...warnings, ...notes],
    board: board.map((row, index) => ({ ...row, ...unmeasured, rank: ranks[index] ?? null })),
    detail: Object.fromEntries(details),
    baseline: baseline && { ...baseline, accuracy: null },
    partial_credit: true,
    unjudged: [],
  };
}

/** The scores stay as they were, and so still leave out the tasks that engine 2 could not judge. */
function upgradeFromEngine2({ unjudged, ...report }: Version2): Fields {
  const isWhole = unjudged.length === 0;
  return {
    ...report,
    board: report.board.map((row) => ({ ...row, unsure: isWhole && row.accuracy !== null ? 0 : null })),
    ...(!isWhole && { left_out: unjudged }),
    ...(report.audit && { audit: upgradeAuditFromEngine2(report.audit, report.board) }),
  };
}

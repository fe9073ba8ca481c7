// The part of a run report that only an audit has.
import { count, described, findingSchema, fraction, strings, z } from '@swarph/base';

const callSchema = z.object({
  label: z.string(),
  task_id: z.string(),
  repeat: count,
  their_score: described("The harness's verdict, where 1 is right. Null if it gave none.", z.nullable(z.number())),
});

export const auditSchema = z.object({
  harness: z.string(),
  scorers: strings,
  ranked_by: described("Whose verdicts the board has: the harness's, or our engine's.", z.enum(['harness', 'engine'])),
  reported: described(
    "By label: the mean of the harness's scores, over the samples that it scored. It may be on any scale.",
    z.record(z.string(), z.nullable(z.number())),
  ),
  rescored: described(
    "By label: the accuracy by our engine's verdicts. Null where the engine has none.",
    z.record(z.string(), z.nullable(fraction)),
  ),
  metrics: described(
    'By label: the figures that the log states, and the mean of each part of a score that has several.',
    z.record(z.string(), z.record(z.string(), z.number())),
  ),
  ranking_changes: described(
    "Pairs of models that the harness's verdicts and ours put in different orders.",
    z.array(z.object({ a: z.string(), b: z.string() })),
  ),
  outages: z.array(z.extend(callSchema, { cause: z.string(), scored_as_wrong: z.boolean() })),
  disagreements: z.array(
    z.extend(callSchema, {
      correct: described("Our engine's verdict. The harness gave the other.", z.boolean()),
      key: z.string(),
      answer: z.nullable(z.string()),
      reply_end: z.string(),
    }),
  ),
  deferred: described('By scorer: how many replies our engine has no verdict on.', z.record(z.string(), count)),
  subtasks: described('Only in an overall report: the datasets that it pools.', z.optional(strings)),
  left_out: described('Only in an audit by engine 2: tasks that no figure covers, for any model.', strings),
  findings: z.array(findingSchema),
});

export type Audit = z.infer<typeof auditSchema>;

/** The board of such an audit has our verdicts, and keeps them. */
export function upgradeAuditFromEngine2(
  audit: Audit,
  board: readonly { label: string; accuracy: number | null }[],
): Audit {
  return {
    ...audit,
    ranked_by: 'engine',
    rescored: Object.fromEntries(board.map(({ label, accuracy }) => [label, accuracy])),
    metrics: {},
    ranking_changes: [],
    outages: audit.outages.map((outage) => ({ ...outage, their_score: outage.scored_as_wrong ? 0 : null })),
    disagreements: audit.disagreements.map((each) => ({ ...each, their_score: Number(!each.correct) })),
  };
}

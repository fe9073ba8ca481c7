import { type Finding, amount, described, groupBy, isGraveRule, strings, sum, z } from '@swarph/base';

export const decisionSchema = z.enum(['approve', 'revise', 'reject']);

export const critiqueSchema = z.object({
  score: described('From 0 to 100.', amount),
  decision: decisionSchema,
  flags: described('Why a person should look. Empty when the attempt is not flagged.', strings),
  other_flags: described('Where there are flags: those that repeat no finding.', z.optional(strings)),
});

export type Critique = z.infer<typeof critiqueSchema>;

export interface Evidence {
  findings: readonly Finding[];
  /** Why the attempt did not pass its verification, where no finding says so. */
  failure?: string;
  /** A model's opinion. It can lower a verdict, and never raise one. */
  reading?: { decision: Critique['decision']; summary: string };
}

/** Points off. A rule costs once, however often it is broken. The scale is a convention, and is not calibrated. */
const BLOCKER_COST = 60;
const WARNING_COST = 10;
const GRAVE_COST = 20;
/** So that every rejected attempt scores below every other. */
const MOST_WARNING_COST = 50;

export function critique({ findings, failure, reading }: Evidence): Critique {
  const blockers = failure === undefined ? [] : [failure];
  const doubts: { flag: string; cost: number }[] = [];
  const ofFindings = new Set<string>();
  for (const [rule, found] of groupBy(findings, (finding) => finding.rule)) {
    const error = found.find(({ severity }) => severity === 'error');
    // The first line only, as a test run's output may follow.
    const flag = `${rule}: ${(error ?? found[0]!).message.split('\n')[0]}`;
    ofFindings.add(flag);
    if (error) blockers.push(flag);
    else doubts.push({ flag, cost: isGraveRule(rule) ? GRAVE_COST : WARNING_COST });
  }
  if (reading?.decision === 'reject') blockers.push(`The reviewing model rejects it: ${reading.summary}`);
  if (reading?.decision === 'revise') {
    doubts.push({ flag: `The reviewing model asks for changes: ${reading.summary}`, cost: WARNING_COST });
  }

  const cost = blockers.length * BLOCKER_COST + Math.min(MOST_WARNING_COST, sum(doubts.map((doubt) => doubt.cost)));
  const flags = [...blockers, ...doubts.map(({ flag }) => flag)];
  const unblocked = doubts.length > 0 ? 'revise' : 'approve';
  return {
    score: Math.max(0, 100 - cost),
    decision: blockers.length > 0 ? 'reject' : unblocked,
    flags,
    ...(flags.length > 0 && { other_flags: flags.filter((flag) => !ofFindings.has(flag)) }),
  };
}

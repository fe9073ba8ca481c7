// Apart from finding.ts, whose schemas would slow the start of `validate`.
import type { Finding, GateStatus, Outcome } from './finding.ts';

/** Gives the status of a gate that ran, from its findings. */
export function judgeGate(findings: readonly Pick<Finding, 'severity'>[]): GateStatus {
  if (findings.some(({ severity }) => severity === 'error')) return 'fail';
  return findings.some(({ severity }) => severity === 'warning') ? 'warn' : 'pass';
}

export function worstOf(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.includes('rejected')) return 'rejected';
  return outcomes.includes('not-run') ? 'not-run' : 'passed';
}

export const isResolved = ({ outcome }: { outcome: string }): boolean => outcome === 'resolved';

/** An attempt that did not run, or that waits for a person, has no verdict. */
export const hasVerdict = ({ outcome }: { outcome: string }): boolean => outcome !== 'error' && outcome !== 'held';

const GRAVE_RULE = /^(claims\/|tests\/|runtime\/|config\/secret)/;

/** A finding of such a patch gate rule casts doubt on the rest of the evidence, or cannot be undone after a merge. */
export const isGraveRule = (rule: string): boolean => GRAVE_RULE.test(rule);

import { stripVTControlCharacters } from 'node:util';
import type { Critique } from '@swarph/agent';
import { type Finding, counted, isGraveRule } from '@swarph/base';
import type { ReviewReport } from '@swarph/repo';
import { type Blocks, SEVERITIES, findings, gates } from '../blocks/blocks.ts';
import { spentText } from '../text/figures.ts';

/** By severity, and within one a finding such as a credential comes before a TODO. */
export function worstFirst(found: readonly Finding[]): Finding[] {
  const rankOf = ({ severity, rule }: Finding): number => 2 * SEVERITIES.indexOf(severity) + Number(!isGraveRule(rule));
  return found.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** A message may end with a test run's output, in colour. */
export function describeFindings(found: readonly Finding[]): Blocks {
  const withoutColour = (finding: Finding): Finding =>
    finding.gate === 'runtime' ? { ...finding, message: stripVTControlCharacters(finding.message) } : finding;
  return findings(worstFirst(found).map(withoutColour));
}

/** Each gate with its findings, the gate with the worst finding first. `whySkipped` is by gate. */
export function describeGates(
  report: Pick<ReviewReport, 'gates' | 'findings'>,
  whySkipped: Record<string, string>,
): Blocks {
  const names = new Set([...worstFirst(report.findings).map(({ gate }) => gate), ...Object.keys(report.gates)]);
  return gates(
    [...names].map((name) => {
      const status = report.gates[name] ?? 'warn';
      const blocks = describeFindings(report.findings.filter(({ gate }) => gate === name));
      return { name, status, note: status === 'skipped' && whySkipped[name], blocks };
    }),
  );
}

/** The critic's reasons that the findings do not give. An older report does not tell them apart. */
export function otherFlagsOf(critique: Critique | null): readonly string[] {
  return critique?.other_flags ?? critique?.flags ?? [];
}

export function spendText({
  cost_usd: usd,
  premium_requests: requests,
}: Pick<ReviewReport, 'cost_usd' | 'premium_requests'>): string {
  return requests ? `${counted(requests, 'premium request')}, ${spentText(usd)}` : spentText(usd);
}

import { type PackFinding, type PlacedFinding, gateOf } from './finding.ts';
import { locateAll } from './json/locate.ts';
import type { PackFile } from './pack-file.ts';

export function placeFindings({ text }: PackFile, findings: readonly PackFinding[]): PlacedFinding[] {
  const positions = locateAll(text, findings);
  return findings.map(({ rule, severity, task_id, task_ids, message, advice, at }, index) => ({
    gate: gateOf(rule),
    rule,
    severity,
    ...(task_id !== undefined && { task_id }),
    ...(task_ids !== undefined && { task_ids }),
    message,
    ...(advice !== undefined && { advice }),
    ...(at ?? positions[index] ?? { line: 1, column: 1 }),
  }));
}

/** One self-contained line, in the `file:line:column` form that editors follow. */
export function describeFinding(file: string, finding: PlacedFinding): string {
  const task = finding.task_id === undefined ? '' : `task ${finding.task_id}: `;
  const advice = finding.advice ? ` ${finding.advice}` : '';
  return `${file}:${finding.line}:${finding.column}: ${task}${finding.message}${advice} [${finding.rule}]`;
}

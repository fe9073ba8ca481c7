import { type GateStatus, judgeGate } from '@swarph/base';
import type { Gate, PackFinding } from '@swarph/packs';

export interface GateResult {
  status: GateStatus;
  findings: PackFinding[];
}

export function judged(findings: PackFinding[]): GateResult {
  return { status: judgeGate(findings), findings };
}

export function notRun(gate: Gate, causes: readonly string[]): GateResult {
  return {
    status: 'not-run',
    findings: causes.map((message) => ({ rule: `${gate}/not-run`, severity: 'error', message, path: [] })),
  };
}

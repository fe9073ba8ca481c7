import { type GateStatus, judgeGate } from '@swarph/base';
import type { PackFinding, Gate } from '@swarph/packs';
import type { AnswerOptions } from '../answers/collect-answers.ts';
import type { Replies } from '../answers/recorded.ts';

export interface ValidateOptions extends Omit<AnswerOptions, 'ledger' | 'batch'> {
  /** Live models for the discrimination gate: `id[:backend[:label]]`, with commas between them. */
  referenceModels?: string;
  /** A file of recorded replies, or its lines as objects, for both model gates. */
  replies?: Replies;
  /** A model or a function that reads each task for leaks that rules cannot see, and settles the scan's warnings. */
  criticModel?: AnswerOptions['judge'];
  /** The file that records the critic's readings. Without `criticModel`, they are replayed from it. */
  criticLedger?: string;
  /** A gate that warns rejects the pack, and both model gates are asked for. */
  strict?: boolean;
  /** Skips whatever would call a model. */
  offline?: boolean;
}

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

/** What a patch gate, or a check of the agent's claims, found. Patterns only warn; only execution gives an error. */
export interface PatchFinding {
  gate: string;
  /** `gate/name`, with an entry in the docs. */
  rule: string;
  severity: 'error' | 'warning';
  message: string;
  file?: string;
  /** In the changed file. */
  line?: number;
}

export interface Critique {
  /** From 0 to 100. */
  score: number;
  decision: 'approve' | 'revise' | 'reject';
  /** Why a person should look. Empty when the attempt is not flagged. */
  flags: string[];
}

import { isAbsolute, relative, sep } from 'node:path';

/** A finding of any command, as the formats for CI take it. All of its text may be untrusted. */
export interface LocatedFinding {
  rule: string;
  severity: 'error' | 'warning' | 'info';
  message: string;
  /** From the repository's root, which is where CI runs. An absolute path is made relative to the working folder. */
  file?: string;
  line?: number;
  column?: number;
}

const SEVERITIES = ['error', 'warning', 'info'] as const;

/** Formats have limits, and what they cut should be what matters least. */
export function worstFirst<Found extends Pick<LocatedFinding, 'severity'>>(findings: readonly Found[]): Found[] {
  return SEVERITIES.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));
}

/** GitHub matches a file by its exact relative path. */
export function portablePath(file: string): string {
  const path = isAbsolute(file) ? relative('.', file) : file;
  return path.replaceAll(sep, '/').replace(/^(\.\/)+/, '');
}

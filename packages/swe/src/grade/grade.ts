import type { InstanceReport } from '../logs/grade-log.ts';

/** Why a patch has no verdict. The first three may be the patch's own doing; officially they are errors too. */
export type GradeFault = 'does-not-apply' | 'timeout' | 'too-much-output' | 'environment';

/** What became of one patch. Plain JSON. */
export interface Grade {
  instance_id: string;
  /** `error` is no verdict. */
  outcome: 'resolved' | 'unresolved' | 'empty' | 'error';
  fault: GradeFault | null;
  error: string | null;
  /** Listed tests that did not pass. */
  failed_tests: string[];
  /** Reasons to distrust a resolved patch. They never change the outcome. */
  suspect: string[];
  /** Whether it still resolves with the suspect changes taken out. Null where that is not known. */
  resolves_without: boolean | null;
  /** The official report, where there is a verdict. */
  report: InstanceReport | null;
  /** The tests' output between the official markers, or that of the step that failed. */
  log: string;
  /** Of the run that produced the log. */
  seconds: number;
  /** It was read from the cache. */
  cached: boolean;
}

export function gradeOf(instanceId: string, outcome: Grade['outcome'], fields: Partial<Grade> = {}): Grade {
  return {
    instance_id: instanceId,
    outcome,
    fault: null,
    error: null,
    failed_tests: [],
    suspect: [],
    resolves_without: null,
    report: null,
    log: '',
    seconds: 0,
    cached: false,
    ...fields,
  };
}

import type { RunReport } from '@swarph/bench';
import type { ReviewReport, SwarmReport, TrialReport } from '@swarph/repo';
import type { RunProgress } from '@swarph/runs';
import type { SolveReport } from '@swarph/swe';

/** `incomplete` ended with calls or verdicts missing; `killed` never ended. */
export const RUN_STATES = ['complete', 'incomplete', 'running', 'killed', 'unreadable'] as const;
export type RunState = (typeof RUN_STATES)[number];

export type RunContents =
  | { kind: 'pack'; report: RunReport }
  | { kind: 'instances'; report: SolveReport }
  | { kind: 'trial'; report: TrialReport }
  | { kind: 'review'; report: ReviewReport }
  | { kind: 'swarm'; report: SwarmReport }
  | { kind: 'unfinished'; progress: RunProgress };

/** Only a run that has not ended has `progress`. */
export type SavedRun = RunContents & { id: string; folder: string; state: RunState; progress: RunProgress | null };

export const hasEnded = (state: RunState): boolean => state === 'complete' || state === 'incomplete';

/** `20261225-173012-345-9f3a` gives `2026-12-25 17:30:12`. */
export function startOf(id: string): string {
  return id.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-.*/, '$1-$2-$3 $4:$5:$6');
}

/** The address of a run's page in the viewer. */
export const linkTo = (id: string): string => `/runs/${encodeURIComponent(id)}`;

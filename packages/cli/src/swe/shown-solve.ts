import { join } from 'node:path';
import type { ShownSolve } from '@swarph/report';
import { type SolveReport, readTrajectory, summariesOf } from '@swarph/swe';

/** `folder` is the one that the report is saved in. */
export function shownSolve(report: SolveReport, folder: string): ShownSolve {
  return { report, summaries: summariesOf(report), trajectoryOf: (file) => readTrajectory(join(folder, file)) };
}

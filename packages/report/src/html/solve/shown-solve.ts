import type { SolveReport, SolveSummary, TrajectoryStep } from '@swarph/swe';

/** Reads one of an attempt's `trajectories`. A `SwarphError` is shown in the trajectory's place. */
export type TrajectoryReader = (file: string) => readonly TrajectoryStep[];

/** All that the page of a run on instances is made from. */
export interface ShownSolve {
  report: SolveReport;
  /** By configuration. */
  summaries: ReadonlyMap<string, SolveSummary>;
  trajectoryOf: TrajectoryReader;
}

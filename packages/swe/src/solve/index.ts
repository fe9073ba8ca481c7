export type { Activity, Arm, SolveOptions, SolveProgress } from './options.ts';
export { type Solved, estimateSolve, solveInstances } from './solve-instances.ts';
export * from './solve-report.ts';
export { readSolveReport } from './stored/read-solve-report.ts';
export { readTrajectory } from './stored/trajectory.ts';
export { type SolveSummary, summariesOf } from './summaries.ts';

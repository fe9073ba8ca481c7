export { type SolveFigures, figuresOf } from './figures.ts';
export { type SolveOptions, configurationsFor } from './options.ts';
export { type Solved, estimateSolve, solveInstances } from './solve-instances.ts';
export {
  type Attempt,
  type Configuration,
  type PaidStage,
  type Recommendation,
  type SolveReport,
  solveReportFormat,
} from './solve-report.ts';
export { type TrajectoryStep, readTrajectory } from './stored/trajectory.ts';
export { type RunComparison, type SolveSummary, compareConfigurations, summariesOf } from './summaries.ts';

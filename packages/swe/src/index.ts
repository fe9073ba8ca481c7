export * from './instances/index.ts';
export * from './grade/index.ts';
export { type GradedLogFile, gradeLogFile } from './predictions/grade-log-file.ts';
export {
  type BriefGrade,
  type GradeOptions,
  type Grading,
  gradeOptions,
  gradePredictions,
} from './predictions/grade-predictions.ts';
export {
  type InstanceValidation,
  type ValidateInstancesOptions,
  validateInstances,
} from './validate/validate-instances.ts';
export { ladderInstances } from './instances/ladder/ladder-instances.ts';
export * from './rubric/index.ts';
export * from './solve/index.ts';
export { type ServeOptions, serveQueue } from './queue/serve.ts';
export { DEFAULT_MARGIN } from './compare/recommend.ts';
export { type InstancePair, type Tally, compareOutcomes, outcomesOf, tallyOf } from './compare/outcomes.ts';
export {
  type CompareOptions,
  type ResultComparison,
  type ResultScore,
  compareOptions,
  compareResults,
} from './compare/compare-results.ts';
export { REASONS as MINING_REASONS } from './mine/dropped.ts';
export { type Kept, type MineOptions, type MiningReport, mineHistory } from './mine/mine-history.ts';

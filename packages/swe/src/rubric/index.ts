export { EXPERIMENT, type ExperimentOptions, describeStandIn, experimentOptions } from './published/experiment.ts';
export type { PublishedVerdict, Regrade, RegradedPrediction } from './published/regrade.ts';
export { type RegradeOptions, regradePublished } from './published/regrade-published.ts';
export { type RubricUpdate, type Section, updateRubric } from './rubric-file.ts';
export { hybridComparisonsOf } from './hybrids.ts';
export type * from './rubric.ts';

export { EXPERIMENT } from './published/experiment.ts';
export type { PublishedVerdict, Regrade, RegradedPrediction } from './published/regrade.ts';
export { type RegradeOptions, regradePublished } from './published/regrade-published.ts';
export { type RubricUpdate, type Section, updateRubric } from './rubric-file.ts';
export type { PublishedConfiguration } from './published/by-configuration.ts';
export type * from './rubric.ts';

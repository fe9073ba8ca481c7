export type { Instance, Prediction } from './instance.ts';
export { type ReadInstancesOptions, readInstances } from './read-instances.ts';
export { readPredictions } from './read-predictions.ts';
export { hiddenTestFiles } from './test-command.ts';
export { readJsonRows } from './read-rows.ts';

export type { InstanceFinding } from './finding.ts';
export { type InstanceValidation, type ValidateInstancesOptions, validateInstances } from './validate-instances.ts';

export { validatePack } from './validate-pack.ts';
export type { GateStatus, ValidateOptions, Validation } from './validation.ts';

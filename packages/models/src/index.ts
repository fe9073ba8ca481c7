export type * from './model.ts';
export { type FaultKind, ProviderError } from './provider-error.ts';

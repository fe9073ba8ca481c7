export { knowledgeNotes, recall } from './knowledge/recall.ts';
export { type Memory, type Shelf, forget, memoriesOn, remember } from './knowledge/store.ts';
export { findRepository } from './local-repository.ts';
export type { FixReport, PatchGateStatus, ReviewReport, TrialReport } from './reports.ts';
export { type ReviewOptions, runReview } from './review/run-review.ts';
export type { RepositoryOptions } from './site.ts';
export { type TrialOptions, runTrial } from './trial/run-trial.ts';

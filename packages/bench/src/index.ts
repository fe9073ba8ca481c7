export { type AuditOptions, auditLogs } from './audit-logs.ts';

export { type AddOptions, type AddResult, addPack } from './add-pack.ts';
export type { AnswerOptions } from './answers/collect-answers.ts';
export type { DetailRow } from './answers/model-answers.ts';
export type { Flip } from './diff/compare-rows.ts';
export { type DiffOptions, type ModelDiff, type RunDiff, diffRuns, diffSavedRuns } from './diff/diff-runs.ts';
export * from './init/index.ts';
export type { Excerpt } from './run/excerpts.ts';
export { type RunPackOptions, estimateRun, runPack } from './run/run-pack.ts';
export { type Audit, type BoardRow, type RunEstimate, type RunReport, runReportFormat } from './run/run-report.ts';
export { type RunTexts, readRunTexts } from './run/run-texts.ts';
export { type SavedRunEntry, listSavedRuns } from './run/saved-run.ts';
export { readRunSoFar } from './run/unfinished-run.ts';
export { combineVariants } from './run/variants.ts';
export { validatePack } from './validate/validate-pack.ts';
export { type BatchOptions, type ValidationBatch, validatePacks } from './validate/validate-packs.ts';
export type { Validation } from './validate/validation-report.ts';
export type { ValidateOptions } from './validate/validation.ts';

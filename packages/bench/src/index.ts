export { type AddOptions, type AddResult, addPack } from './add-pack.ts';
export type { LiveOptions } from './answers/live.ts';
export type { DetailRow } from './answers/sheet.ts';
export type { BoardRow } from './run/board.ts';
export { type Flip, type ModelDiff, type RunDiff, diffRuns } from './run/diff-runs.ts';
export { type RunPackOptions, estimateRun, runPack } from './run/run-pack.ts';
export type { RunEstimate, RunReport } from './run/run-report.ts';
export { type SavedRunEntry, listSavedRuns, readSavedRun } from './run/saved-run.ts';
export * from './validate/index.ts';

export { type Call, type StoredSettings, promptHash, storedSettings } from './call.ts';
export type { Reply } from './ledger/record.ts';
export { MAX_REPEATS, type ReplyLine, readRepliesFile } from './ledger/replies-file.ts';
export { ATTRIBUTION_FILE, type CostAttribution, type CostRow } from './money/attribution.ts';
export type { Estimate, Range } from './money/estimate.ts';
export type { Tally } from './money/tally.ts';
export { type Progress, type RunOptions, runCalls } from './run-calls.ts';
export { RUN_FILE, findRunFile, newRunId, runFolder, savedRunFolders } from './saved-runs.ts';

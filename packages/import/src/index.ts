export { type ImportResult, importPack } from './import-pack.ts';
export { type ImportOptions, importOptions } from './options.ts';
export { downloadFromHub } from './read/hub.ts';
export { parseParquet } from './read/parquet.ts';
export { type LoggedDataset, joinLogs } from './logs/join-logs.ts';
export { poolSubtasks } from './logs/pool-subtasks.ts';
export { readLogs } from './logs/read-logs.ts';
export type { LoggedRun, Sample } from './logs/sample.ts';

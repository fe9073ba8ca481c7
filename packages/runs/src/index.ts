export { type Call, type KeyedCall, type StoredSettings, promptHash, storedSettings, withKeys } from './call.ts';
export { type Caller, type RequestCap, isRouter } from './calls/caller.ts';
export { type Allowance, CutByBudget, type TimedCompletion, billOf, sendRequest } from './calls/send.ts';
export { NoReply, type Waste, describeCause } from './calls/stops.ts';
export { isRunning } from './heartbeat.ts';
export {
  type Journal,
  type JournalEntry,
  type Step,
  appendToJournal,
  createJournal,
  readJournal,
  restartJournal,
} from './journal.ts';
export { type Reply, recordedToolCallsSchema } from './ledger/record.ts';
export { MAX_REPEATS, type ReplyLine, nameReplies, readReplies } from './ledger/replies-file.ts';
export { withLock } from './lock.ts';
export { isFree } from './money/budget.ts';
export {
  ATTRIBUTION_FILE,
  type Account,
  type Bill,
  type CostAttribution,
  attributeCosts,
  costAttributionFormat,
} from './money/costs.ts';
export { type Estimate, type Range, type RequestSize, measureRequest } from './money/estimate.ts';
export { type OutFolder, type OutOptions, openOutFolder, outOptions } from './out-folder.ts';
export { type Progress, type RunProgress, UNFINISHED, readProgress } from './progress.ts';
export { type CallWork, type LedgerOptions, ledgerOptions, ownLedgerIn, withCalls } from './run-calls.ts';
export {
  type ModelInput,
  type ModelVariant,
  type RunModel,
  describeMissingKeys,
  modelInput,
  modelNamesIn,
  modelVariantOptions,
  openModels,
  refuseUnusable,
} from './run-models.ts';
export { type RunOptions, checkSettings, loadRunBackends, runOptions, shareBudget } from './run-options.ts';
export { type Run, type RunSpec, orWarn, withRun } from './run.ts';
export { REPORT_FILES, RUN_KINDS, type RunKind, findReport, listRunFolders, newRunId } from './saved-runs.ts';
export { type CleanOptions, cleanHome } from './storage.ts';
export { type SmokeTest, smokeTestModels } from './smoke-test.ts';
export { type AgentStep, recordAgentEstimate } from './money/agent-estimate.ts';
export { type ModelFunction, modelFunctionOptions } from './function-model.ts';
export { checkTemplate, fillTemplate, listUnfilled } from './template.ts';

export {
  PASSED_BEFORE,
  passesBefore,
  runRuntimeGate,
  type RuntimeResult,
  type VerifyCommand,
} from './gates/runtime.ts';
export { wrapInTag } from './loop/session.ts';
export { MOST_READ_CHARACTERS, describeFinding } from './gates/critic/model-review.ts';
export { STATIC_GATES } from './gates/static/static-findings.ts';
export { classifyFile } from './gates/static/change.ts';
export { recallNotesOn } from './knowledge/recall.ts';
export { type Memory, type KnowledgeStore, forget, readMemories, remember } from './knowledge/store.ts';

export { type ToolContext, DEFAULT_COMMAND_SECONDS, describeExecution, runScript, testsTool } from './tools/shell.ts';
export { keepEnds, keepFailures } from './tools/long-output.ts';
export type { Tool } from './tools/tool.ts';
export type { Ending, Inspection } from './loop/session.ts';
export { type DiagnoseOptions, boundDiagnosis, diagnose } from './loop/diagnose.ts';
export {
  type Failure,
  NO_CHANGE,
  describeFailedPatch,
  describeFailure,
  describeTakeover,
  classifyFailure,
} from './loop/failure.ts';
export { type Implementation, implement } from './loop/implement.ts';
export {
  DEFAULT_LIMITS,
  type Limits,
  type Meter,
  type RecordedReply,
  type Agent,
  createMeter,
  findReachedLimit,
  isEmptyReply,
} from './loop/agent.ts';

export {
  isManifest,
  isRunnerConfig,
  isTestFile,
  isTestPath,
  shadowsRunner,
  testSettingsIn,
} from './gates/test-paths.ts';
export { type ApprovalOptions, type Decider, createDecider } from './gates/approvals.ts';
export { findNewProductCode, findProductCode, listProductCode } from './gates/product-code.ts';
export { type Omissions, trackOmissions } from './tools/omissions.ts';
export { checkClaims } from './gates/critic/claims.ts';
export { type Critique, type Evidence, critique, critiqueSchema, decisionSchema } from './gates/critic/critique.ts';
export { type ModelReview, UnreadableVerdict, requestReview } from './gates/critic/model-review.ts';
export { runStaticGates } from './gates/static/static-findings.ts';
export { type Tree, openStoredTree, openTree } from './gates/static/tree.ts';
export { LOOP_VERSION } from './loop/open-session.ts';
export { markOutdatedTool } from './tools/shell.ts';

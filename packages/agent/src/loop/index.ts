export { type Bench, DEFAULT_COMMAND_SECONDS, describeExecution, runScript } from '../tools/shell.ts';
export { testsTool } from '../tools/tests.ts';
export { type Tool, keepEnds } from '../tools/tool.ts';
export type { Ending, Inspection } from './assignment.ts';
export { type Case, boundDiagnosis, diagnose } from './diagnose.ts';
export { type Failure, NO_CHANGE, describeFailure, failureOf } from './failure.ts';
export { type Commission, type Implementation, implement } from './implement.ts';
export {
  DEFAULT_LIMITS,
  type Limits,
  type Meter,
  type Reply,
  type Worker,
  emptyMeter,
  sharedLimitMet,
} from './worker.ts';

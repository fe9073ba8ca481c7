export {
  type AnswerKey,
  type Calibration,
  type Pack,
  type PackMeta,
  type Task,
  type TaskMeta,
  type TaskType,
  classOf,
} from './pack.ts';

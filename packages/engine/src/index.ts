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
export { roundTo4 } from './round.ts';
export { membersOf, numericDistance, rankingDistance } from './scoring/distances.ts';
export { type Answer, extractAnswer } from './scoring/extract-answer.ts';
export { numberTextForm, readNumber } from './scoring/numbers.ts';
export { type Score, type StructuredKey, scoreAnswer, scoreReply } from './scoring/score-reply.ts';
export { labelOf, wordsOf } from './scoring/text.ts';
export {
  type Comparison,
  type Discrimination,
  FLAT_WITHIN,
  type ModelDistances,
  type Pair,
  type Verdict,
  compareModels,
} from './statistics/compare-models.ts';
export type { Interval } from './statistics/intervals.ts';
export { type ClassSummary, type Summary, meanOf, summarize } from './statistics/summarize.ts';
export { weightsOf } from './statistics/units.ts';
export { ENGINE_VERSION } from './version.ts';
export { holm } from './statistics/sign-flip.ts';

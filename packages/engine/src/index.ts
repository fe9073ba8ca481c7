export {
  type AnswerKey,
  type Bounds,
  type Calibration,
  type Check,
  type FullReply,
  type HistoryTurn,
  type JsonObject,
  type JsonValue,
  type KeyOfType,
  type Member,
  type NamedCall,
  type Pack,
  type Task,
  type TaskMeta,
  type TaskType,
  type TextTurn,
  type Tolerance,
  type Tool,
  acceptedKeysOf,
  hasPartialCredit,
  toolCallsOf,
  turnText,
  withPackDefaults,
} from './pack.ts';
export { roundTo4 } from './round.ts';
export { numericDistance } from './scoring/distances.ts';
export { readNumberWords } from './scoring/reading/number-words.ts';
export { type FoundNumber, findNumbers } from './scoring/reading/numbers.ts';
export { type Option, readOptions } from './scoring/reading/options.ts';
export { type Sentence, type Span, matchesIn, splitSentences } from './scoring/reading/sentences.ts';
export { membersOf } from './scoring/upstream/score.ts';
export { type Answer, extractAnswer } from './scoring/upstream/extract-answer.ts';
export { numberTextForm, readNumber } from './scoring/upstream/numbers.ts';
export { scoreReply } from './scoring/score-reply.ts';
export { checksOf } from './scoring/types/checks.ts';
export { callsOf } from './scoring/types/tool-call.ts';
export { isBareKey } from './scoring/types/text.ts';
export { CALL_FAULTS, type CallFault, type CheckResult, type Reason, type Score } from './scoring/verdict.ts';
export { boundsOf, criteriaOf, hasUnchecked, nameOfCheck, patternOf, runCheck } from './scoring/checks/run-check.ts';
export { type SchemaViolation, checkAgainstSchema, findSchemaFault } from './scoring/json/json-schema.ts';
export { exampleOf, examplesOf, findMatcherFault, isInField } from './scoring/json/matchers.ts';
export { TYPED_FIELDS } from './scoring/type-rules.ts';
export {
  TASK_TYPES,
  classOf,
  fieldPathsOf,
  formatLine,
  keyText,
  needsJudge,
  rightReply,
  rulesOf,
} from './scoring/task-types.ts';
export { labelOf, wordsOf } from './scoring/upstream/text.ts';
export {
  type Comparison,
  type Discrimination,
  FLAT_WITHIN,
  type ModelDistances,
  type Pair,
  type Verdict,
  compareModels,
  correctPairs,
  joinCountings,
} from './statistics/compare-models.ts';
export { MOST_UNSURE_SHARE, countUnsureAsRight, spanOf, unsureShareOf } from './statistics/countings.ts';
export { exactInterval } from './statistics/exact-interval.ts';
export { type ClassedItem, type Item, itemsOf, questionTextOf } from './statistics/items.ts';
export { ranksOf } from './statistics/ranks.ts';
export type { Interval } from './statistics/intervals.ts';
export { type ClassSummary, type Summary, estimateMean, meanOf, summarize } from './statistics/summarize.ts';
export { weightsOf } from './statistics/units.ts';
export { ENGINE_VERSION } from './version.ts';
export { statesAnswer } from './scoring/reading/statements.ts';
export { type CostedModel, type MarginChoice, chooseWithinMargin, testWithinMargin } from './statistics/good-enough.ts';
export { shuffled } from './statistics/random.ts';
export { type SequentialComparison, compareSequentially, criticalZ, planLooks } from './statistics/sequential.ts';
export { LOADED_IMAGES, type LoadedImage, imageKeyOf, imagesOf } from './images.ts';

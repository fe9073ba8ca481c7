// Everything here is a promise: it keeps working in every later release.
import { type OptionsOf, SwarphError } from '@swarph/base';
import * as bench from '@swarph/bench';
import type { Pack } from '@swarph/engine';
import * as importer from '@swarph/import';
import * as swe from '@swarph/swe';
import { checked, checkedForRun } from './options.ts';

export { SwarphError };
export type {
  AddResult,
  BoardRow,
  DetailRow,
  DiffOptions,
  RunDiff,
  RunEstimate,
  RunReport,
  Validation,
} from '@swarph/bench';
export { ENGINE_VERSION, scoreReply } from '@swarph/engine';
export type { AnswerKey, Check, FullReply, Pack, Score, Task, Tool } from '@swarph/engine';
export type { ImportOptions, ImportResult } from '@swarph/import';
export { InvalidPackError, loadPack } from '@swarph/packs';
export type { PlacedFinding as Finding } from '@swarph/packs';
export type { ModelFunction, ModelInput, ModelVariant } from '@swarph/runs';
export type { GradeSummary, ResultComparison } from '@swarph/swe';

export type ValidateOptions = OptionsOf<typeof bench.validateOptions>;
export type AddOptions = OptionsOf<typeof bench.addOptions>;
export type RunPackOptions = OptionsOf<typeof bench.runPackOptions>;
export type AuditOptions = OptionsOf<typeof bench.auditOptions>;
export type GradeOptions = OptionsOf<typeof swe.gradeOptions>;

export async function validatePack(pack: string | Pack, options: ValidateOptions = {}): Promise<bench.Validation> {
  return bench.validatePack(pack, checked(bench.validateOptions, options, 'validatePack'));
}

export async function addPack(pack: string | Pack, options: AddOptions = {}): Promise<bench.AddResult> {
  return bench.addPack(pack, checked(bench.addOptions, options, 'addPack'));
}

export async function runPack(pack: string | Pack, options: RunPackOptions = {}): Promise<bench.RunReport> {
  return bench.runPack(pack, checkedForRun(options, 'runPack'));
}

export async function estimateRun(pack: string | Pack, options: RunPackOptions): Promise<bench.RunEstimate> {
  return bench.estimateRun(pack, checkedForRun(options, 'estimateRun'));
}

export function diffRuns(
  before: bench.RunReport,
  after: bench.RunReport,
  options: bench.DiffOptions = {},
): bench.RunDiff {
  return bench.diffRuns(before, after, checked(bench.diffOptions, options, 'diffRuns'));
}

export async function importPack(
  input: string | readonly object[],
  options: importer.ImportOptions,
): Promise<importer.ImportResult> {
  return importer.importPack(input, checked(importer.importOptions, options, 'importPack'));
}

export async function auditLogs(
  logs: string | readonly string[],
  options: AuditOptions = {},
): Promise<bench.RunReport[]> {
  return bench.auditLogs([logs].flat(), checked(bench.auditOptions, options, 'auditLogs'));
}

export async function gradePredictions(
  instances: string,
  predictions: string,
  options: GradeOptions = {},
): Promise<swe.GradeSummary> {
  return (await swe.gradePredictions(instances, predictions, checked(swe.gradeOptions, options, 'gradePredictions')))
    .summary;
}

export async function compareResults(
  results: readonly string[],
  options: swe.CompareOptions = {},
): Promise<swe.ResultComparison> {
  return swe.compareResults(results, checked(swe.compareOptions, options, 'compareResults'));
}

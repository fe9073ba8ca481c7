// Everything here is a promise: it keeps working in every later release.
import { SwarphError } from '@swarph/base';
import * as bench from '@swarph/bench';
import type { Pack } from '@swarph/engine';
import * as importer from '@swarph/import';
import * as swe from '@swarph/swe';
import { ADD, AUDIT, DIFF, GRADE, IMPORT, MODEL, RUN, VALIDATE, refuseUnknown } from './options.ts';

export { SwarphError };
export type {
  AddOptions,
  AddResult,
  AuditOptions,
  BoardRow,
  DetailRow,
  DiffOptions,
  RunDiff,
  RunEstimate,
  RunPackOptions,
  RunReport,
  ValidateOptions,
  Validation,
} from '@swarph/bench';
export { ENGINE_VERSION, scoreReply } from '@swarph/engine';
export type { AnswerKey, Pack, Score, Task } from '@swarph/engine';
export type { ImportOptions, ImportResult } from '@swarph/import';
export { InvalidPackError, loadPack } from '@swarph/packs';
export type { PlacedFinding as Finding } from '@swarph/packs';
export type { ModelFunction, ModelInput, ModelVariant } from '@swarph/runs';
export type { GradeOptions, GradeSummary, ResultComparison } from '@swarph/swe';

export async function validatePack(
  pack: string | Pack,
  options: bench.ValidateOptions = {},
): Promise<bench.Validation> {
  return bench.validatePack(pack, refuseUnknown(options, VALIDATE, 'validatePack'));
}

export async function addPack(pack: string | Pack, options: bench.AddOptions = {}): Promise<bench.AddResult> {
  return bench.addPack(pack, refuseUnknown(options, ADD, 'addPack'));
}

export async function runPack(pack: string | Pack, options: bench.RunPackOptions = {}): Promise<bench.RunReport> {
  return bench.runPack(pack, checkRunOptions(options, 'runPack'));
}

export async function estimateRun(pack: string | Pack, options: bench.RunPackOptions): Promise<bench.RunEstimate> {
  return bench.estimateRun(pack, checkRunOptions(options, 'estimateRun'));
}

export function diffRuns(
  before: bench.RunReport,
  after: bench.RunReport,
  options: bench.DiffOptions = {},
): bench.RunDiff {
  return bench.diffRuns(before, after, refuseUnknown(options, DIFF, 'diffRuns'));
}

export async function importPack(
  input: string | readonly object[],
  options: importer.ImportOptions,
): Promise<importer.ImportResult> {
  return importer.importPack(input, refuseUnknown(options, IMPORT, 'importPack'));
}

export async function auditLogs(
  logs: string | readonly string[],
  options: bench.AuditOptions = {},
): Promise<bench.RunReport[]> {
  return bench.auditLogs([logs].flat(), refuseUnknown(options, AUDIT, 'auditLogs'));
}

export async function gradePredictions(
  instances: string,
  predictions: string,
  options: swe.GradeOptions = {},
): Promise<swe.GradeSummary> {
  return (await swe.gradePredictions(instances, predictions, refuseUnknown(options, GRADE, 'gradePredictions')))
    .summary;
}

export async function compareResults(
  results: readonly string[],
  options: swe.CompareOptions = {},
): Promise<swe.ResultComparison> {
  return swe.compareResults(results, refuseUnknown(options, ['env', 'shared'], 'compareResults'));
}

function checkRunOptions(options: bench.RunPackOptions, owner: string): bench.RunPackOptions {
  const { models, judge } = options;
  if (typeof judge === 'object') refuseUnknown(judge, MODEL, 'a judge');
  if (typeof models === 'object')
    for (const model of models) if (typeof model === 'object') refuseUnknown(model, MODEL, 'a model');
  if (typeof options.tasks === 'string') throw new SwarphError(`${owner} takes tasks as a list of ids.`);
  return refuseUnknown(options, RUN, owner);
}

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileAtomically, writeJsonFile } from '@swarph/base';
import type { Prediction } from '../instances/instance.ts';
import type { Grade } from './grade.ts';
import type { GradeSummary } from './summary.ts';

export const PREDICTIONS_FILE = 'predictions.jsonl';
/** The official layout has a run's id in its paths. Here `out` is what tells runs apart. */
const RUN_ID = 'swarph';

/** A model's name as the official harness spells it in a path, made safe as one file name. */
export function fileNameOf(model: string): string {
  const name = model.replaceAll('/', '__').replace(/^\W|[^\w.+-]/g, '_');
  return name.slice(0, 150) || 'unnamed';
}

function logFolder(out: string, { model_name_or_path: model, instance_id: id }: Prediction): string {
  return join(out, 'logs', 'run_evaluation', RUN_ID, fileNameOf(model), id);
}

const summaryFile = (out: string, model: string): string => join(out, `${fileNameOf(model)}.${RUN_ID}.json`);

/** One instance's patch, log and report, where the official harness puts them. An error has no report. */
export async function writeGrade(out: string, prediction: Prediction, grade: Grade): Promise<void> {
  const folder = logFolder(out, prediction);
  if (grade.outcome === 'empty') return rmSync(folder, { recursive: true, force: true });
  await writeFileAtomically(join(folder, 'patch.diff'), prediction.model_patch);
  await writeFileAtomically(join(folder, 'test_output.txt'), grade.log || `${grade.error}\n`);
  if (grade.report) await writeJsonFile(join(folder, 'report.json'), { [grade.instance_id]: grade.report });
  else rmSync(join(folder, 'report.json'), { force: true });
}

export function writeSummary(out: string, model: string, summary: GradeSummary): Promise<void> {
  return writeJsonFile(summaryFile(out, model), summary);
}

export function writePredictions(out: string, predictions: readonly Prediction[]): Promise<void> {
  const lines = predictions.map((prediction) => `${JSON.stringify(prediction)}\n`);
  return writeFileAtomically(join(out, PREDICTIONS_FILE), lines.join(''));
}

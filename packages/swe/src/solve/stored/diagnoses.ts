import { statSync } from 'node:fs';
import { join } from 'node:path';
import { boundDiagnosis } from '@swarph/agent';
import { SwarphError, isRecord, listSome, readJsonLines, readTextFile } from '@swarph/base';
import type { Instance } from '../../instances/index.ts';
import type { TestVisibility } from '../solve-report.ts';

export const DIAGNOSES_FILE = 'diagnoses.jsonl';
const MAX_TEXT_MEGABYTES = 1;

/** One line of `diagnoses.jsonl`. */
export interface SavedDiagnosis {
  version: 1;
  instance_id: string;
  model: string;
  /** Null when unknown, as for plain text. */
  tests: TestVisibility | null;
  diagnosis: string;
  /** What it cost to make, which a hybrid's cost must include. */
  cost_usd: number | null;
}

/** `isAllSaved`: nobody could diagnose an instance that the file lacks. */
export function readDiagnoses(
  path: string,
  instances: readonly Instance[],
  { isAllSaved, tests }: { isAllSaved: boolean; tests: TestVisibility },
): Map<string, SavedDiagnosis> {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, DIAGNOSES_FILE) : path;
  const ids = instances.map(({ instance_id }) => instance_id);
  const saved = /\.jsonl$/i.test(file) ? readLines(file) : readPlainText(file, ids);
  for (const id of saved.keys()) if (!ids.includes(id)) saved.delete(id);

  const missing = ids.filter((id) => !saved.has(id));
  if (isAllSaved && missing.length > 0) {
    throw new SwarphError(
      `${file} has no diagnosis of ${listSome(missing)}. Choose instances with --ids, or add --diagnose-model.`,
    );
  }
  if (tests === 'hidden' && [...saved.values()].some((line) => line.tests === 'visible')) {
    throw new SwarphError(
      `${file} was made with the gold tests visible, so it would leak them. Add --tests visible, or diagnose anew.`,
    );
  }
  return saved;
}

function readLines(file: string): Map<string, SavedDiagnosis> {
  const saved = new Map<string, SavedDiagnosis>();
  for (const entry of readJsonLines(file)) {
    const where = `${file}:${entry.line}`;
    if (entry.fault !== undefined) throw new SwarphError(entry.fault);
    const line = diagnosisIn(entry.value, where);
    if (saved.has(line.instance_id))
      throw new SwarphError(`${where}: a second diagnosis of ${line.instance_id}. Keep one.`);
    saved.set(line.instance_id, line);
  }
  return saved;
}

function diagnosisIn(value: unknown, where: string): SavedDiagnosis {
  if (isRecord(value) && Number(value.version) > 1)
    throw new SwarphError(`${where} was written by a later swarph. Upgrade to read it.`);
  if (!isRecord(value) || typeof value.instance_id !== 'string' || typeof value.diagnosis !== 'string') {
    throw new SwarphError(`${where}: each line needs the texts "instance_id" and "diagnosis".`);
  }
  return {
    ...fromText(value.instance_id, value.diagnosis),
    ...(typeof value.model === 'string' && { model: value.model }),
    ...((value.tests === 'hidden' || value.tests === 'visible') && { tests: value.tests }),
    ...(typeof value.cost_usd === 'number' && { cost_usd: value.cost_usd }),
  };
}

function readPlainText(file: string, [id, ...others]: readonly string[]): Map<string, SavedDiagnosis> {
  const text = readTextFile(file, MAX_TEXT_MEGABYTES);
  if (!text.trim()) throw new SwarphError(`${file} is empty. Write the root cause and the fix plan in it.`);
  if (id === undefined || others.length > 0) {
    throw new SwarphError(
      `${file} is one diagnosis in plain text: choose its instance with --ids, or give a ${DIAGNOSES_FILE}.`,
    );
  }
  return new Map([[id, fromText(id, text)]]);
}

function fromText(id: string, text: string): SavedDiagnosis {
  return {
    version: 1,
    instance_id: id,
    model: 'saved diagnosis',
    tests: null,
    diagnosis: boundDiagnosis(text),
    cost_usd: null,
  };
}

import { SwarphError, isRecord, quote } from '@swarph/base';
import type { Instance, Prediction } from './instance.ts';
import { type Row, readJsonRows, withKnownKeys } from './read-rows.ts';

const KEYS = ['instance_id', 'model_name_or_path', 'model_patch'];

/** A JSON list, a JSON object keyed by id, or JSON lines. Every entry is returned, even where an id repeats. */
export function readPredictions(path: string): Prediction[] {
  const predictions = readJsonRows(path).flatMap(entriesOf).map(toPrediction);
  if (predictions.length === 0) throw new SwarphError(`${path}: the file holds no predictions.`);
  return predictions;
}

export function goldPredictions(instances: readonly Instance[]): Prediction[] {
  return instances.map(({ instance_id, patch }) => ({ instance_id, model_name_or_path: 'gold', model_patch: patch }));
}

function entriesOf(row: Row): Row[] {
  const { where, value } = row;
  if (!isRecord(value) || !Object.values(value).every(isRecord)) return [row];
  return Object.entries(value).map(([id, entry]) => ({
    where: `${where}, entry ${quote(id)}`,
    value: { instance_id: id, ...(entry as object) },
  }));
}

function toPrediction({ where, value }: Row): Prediction {
  const fault = (problem: string): SwarphError =>
    new SwarphError(`${where}: ${problem}. A prediction is an object with the texts ${KEYS.join(', ')}.`);
  if (!isRecord(value)) throw fault(`${quote(value)} is no prediction`);
  const {
    instance_id: id,
    model_name_or_path: model = 'unnamed',
    model_patch: patch = '',
  } = withKnownKeys(value, KEYS);
  if (typeof id !== 'string') throw fault('instance_id is missing');
  // A null patch is an empty one, but a missing key may be a patch under another name.
  if (!Object.keys(value).some((key) => key.trim().toLowerCase() === 'model_patch'))
    throw fault('model_patch is missing');
  if (typeof patch !== 'string') throw fault(`model_patch is ${quote(patch)}`);
  if (typeof model !== 'string') throw fault(`model_name_or_path is ${quote(model)}`);
  return { instance_id: id.trim(), model_name_or_path: model, model_patch: patch };
}

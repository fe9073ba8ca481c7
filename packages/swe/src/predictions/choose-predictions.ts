import { type OptionsOf, SwarphError, groupBy, listSome, quote, textList, z } from '@swarph/base';
import type { Instance, Prediction } from '../instances/instance.ts';
import { goldPredictions, readPredictions } from '../instances/read-predictions.ts';

export const predictionChoiceOptions = {
  /** Predictions for other instances are then passed over. */
  ids: textList,
  limit: z.number(),
  /** Only the predictions with this `model_name_or_path`. */
  model: z.string(),
};

export type PredictionChoice = OptionsOf<typeof predictionChoiceOptions>;

export interface GradeJob {
  instance: Instance;
  prediction: Prediction;
}

const quoted = (texts: Iterable<string>): string => listSome([...new Set(texts)].map((text) => quote(text)));

/** At most one prediction for each instance, and one at least in all. None is dropped unless the user chose so. */
export function choosePredictions(instances: readonly Instance[], file: string, choice: PredictionChoice): GradeJob[] {
  const byId = new Map(instances.map((instance) => [instance.instance_id, instance]));
  const all = ofModel(file === 'gold' ? goldOf(instances) : readPredictions(file), file, choice.model);
  const unknown = all.map(({ instance_id: id }) => id).filter((id) => !byId.has(id));
  if (unknown.length > 0 && !choice.ids && !choice.limit) {
    throw new SwarphError(`${file}: there is no instance ${quoted(unknown)}. Check --instances, or choose with --ids.`);
  }
  const chosen = all.filter(({ instance_id: id }) => byId.has(id));
  if (chosen.length === 0) throw new SwarphError(`${file} has no prediction for ${quoted(byId.keys())}.`);

  for (const [id, repeats] of groupBy(chosen, ({ instance_id }) => instance_id)) {
    if (repeats.length === 1) continue;
    const models = new Set(repeats.map(({ model_name_or_path: model }) => model));
    const advice = models.size > 1 ? `Choose one of ${quoted(models)} with --model` : 'Keep one of them';
    throw new SwarphError(`${file} has ${repeats.length} predictions for ${quote(id)}. ${advice}.`);
  }
  return chosen.map((prediction) => ({ prediction, instance: byId.get(prediction.instance_id)! }));
}

function goldOf(instances: readonly Instance[]): Prediction[] {
  const lacking = instances.filter(({ patch }) => patch.trim() === '').map(({ instance_id: id }) => id);
  if (lacking.length === 0) return goldPredictions(instances);
  throw new SwarphError(`there is no gold patch for ${quoted(lacking)}. Add it as "patch", or choose with --ids.`);
}

function ofModel(predictions: Prediction[], file: string, model: string | undefined): Prediction[] {
  const own = predictions.filter(({ model_name_or_path: name }) => model === undefined || name === model);
  if (own.length > 0) return own;
  const models = quoted(predictions.map(({ model_name_or_path: name }) => name));
  throw new SwarphError(`${file} has no prediction by ${quote(model)}, only by ${models}.`);
}

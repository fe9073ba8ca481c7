import { SwarphError, quote } from '@swarph/base';
import type { SolveOptions } from '../../solve/index.ts';

/** OpenSwarm's published experiment. Both models are reached through OpenRouter, so one key serves. */
export const EXPERIMENT: { ids: readonly string[]; model: string; diagnoseModel: string } = {
  ids: ['pylint-dev__pylint-5859', 'pylint-dev__pylint-7080', 'pylint-dev__pylint-7993'],
  model: 'deepseek/deepseek-v4-flash',
  diagnoseModel: 'openai/gpt-5',
};

export interface ExperimentOptions extends Omit<SolveOptions, 'arms'> {
  model?: string;
  diagnoseModel?: string;
}

/** One run with three arms: the hybrid, its implementer alone, and its diagnoser alone. */
export function experimentOptions(options: ExperimentOptions): SolveOptions {
  const { model = EXPERIMENT.model, diagnoseModel = EXPERIMENT.diagnoseModel, ...rest } = options;
  if (model === diagnoseModel) {
    throw new SwarphError(`--model and --diagnose-model are both ${quote(model)}. The experiment needs two models.`);
  }
  const arms = [{ model, diagnoseModel }, { model }, { model: diagnoseModel }];
  return { ...rest, arms, ids: options.ids ?? EXPERIMENT.ids, tests: options.tests ?? 'visible' };
}

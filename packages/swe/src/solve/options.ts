import { SwarphError, quote } from '@swarph/base';
import type { QueueOptions } from '@swarph/queue';
import type { OutOptions, RunOptions } from '@swarph/runs';
import type { EnvironmentOptions } from '../grade/index.ts';

import type { TestVisibility } from './solve-report.ts';

/** Models are written `id[:backend[:label]]`. With no diagnoser and no saved diagnosis, the model works solo. */
export interface ConfigurationInput {
  model: string;
  diagnoseModel?: string;
  escalateModel?: string;
}

export interface Roles extends Omit<ConfigurationInput, 'model'> {
  models: readonly string[];
  /** Works alone too, and diagnoses and takes over where no other model is named for that. */
  strongModel?: string;
}

/** With a strong model: each model alone, the strong one alone, and each model's hybrid and cascade. */
export function configurationsFor({ models, strongModel, diagnoseModel, escalateModel }: Roles): ConfigurationInput[] {
  if (strongModel === undefined) return models.map((model) => ({ model, diagnoseModel, escalateModel }));
  if (models.includes(strongModel))
    throw new SwarphError(
      `${quote(strongModel)} is both the cheap and the strong model. The comparison needs two models.`,
    );
  return [
    ...[...models, strongModel].map((model) => ({ model })),
    ...models.map((model) => ({ model, diagnoseModel: diagnoseModel ?? strongModel })),
    ...models.map((model) => ({ model, escalateModel: escalateModel ?? strongModel })),
  ];
}

export interface SolveOptions extends RunOptions, OutOptions, QueueOptions, Omit<EnvironmentOptions, 'home' | 'env'> {
  /** A file, `lite`, `verified` or `ladder`. */
  instances: string;
  ids?: readonly string[];
  limit?: number;
  configurations: readonly ConfigurationInput[];
  /** Takes the instances in a seeded random order, drops beaten configurations, and stops when one is left. */
  untilDecided?: boolean;
  /** How far behind the best a recommended configuration may be. With `untilDecided`, the run stops once one is shown. */
  margin?: number;
  /** Saved diagnoses: an earlier run's `--out` folder, its `diagnoses.jsonl`, or plain text for one instance. */
  diagnosis?: string;
  tests?: TestVisibility;
  maxSteps?: number;
  maxMinutes?: number;
  maxAttemptUsd?: number;
  commandTimeout?: number;
  /** A model that reads each patch for the critic. */
  criticModel?: string;
  /** Leaves flagged attempts ungraded, until their instances are named in `approve` or `reject`. */
  pauseOnFlag?: boolean;
  approve?: readonly string[];
  reject?: readonly string[];
  /** Recalls what was learnt about the repository into prompts. */
  knowledge?: boolean;
}

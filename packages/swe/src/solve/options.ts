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

export interface SolveOptions extends RunOptions, OutOptions, QueueOptions, Omit<EnvironmentOptions, 'home' | 'env'> {
  /** A file, `lite`, `verified` or `ladder`. */
  instances: string;
  ids?: readonly string[];
  limit?: number;
  configurations: readonly ConfigurationInput[];
  /** Takes the instances in a seeded random order, drops beaten configurations, and stops when one is left. */
  untilDecided?: boolean;
  /** With `untilDecided`: also stops when one is shown to be no further than this behind the best. */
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

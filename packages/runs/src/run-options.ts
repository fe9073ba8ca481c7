import { type OptionsOf, callback, checkOptions, hostOptions, numberIn, z } from '@swarph/base';
import { type Backends, type ModelSettings, loadBackends, modelSettingOptions } from '@swarph/models';
import { type Budget, createBudget } from './money/budget.ts';
import type { Progress } from './progress.ts';

/** How models are reached and asked, by any command. */
export const runOptions = {
  ...modelSettingOptions,
  ...hostOptions,
  /** A providers file, in place of the usual one. */
  providers: z.string(),
  /** Calls at once to each backend. */
  concurrency: numberIn('--concurrency', { isWhole: true, least: 1, most: 10_000 }),
  /** For one request. */
  timeoutSeconds: numberIn('--timeout', { least: 0.001, most: 86_400 }),
  /** The most that this command may spend. Replies that were paid for earlier do not count. */
  maxUsd: numberIn('--max-usd', { least: 0, most: 1_000_000 }),
  /** Runs what `maxUsd` cannot cap: agent programs, and models whose price is unknown. */
  allowUnpriced: z.boolean(),
  /** False asks again even where an earlier run has the reply. */
  cache: z.boolean(),
  onProgress: callback<(rows: readonly Progress[]) => void>(),
};

export interface RunOptions extends OptionsOf<typeof runOptions> {
  /** Set by `shareBudget`, and not offered by the library. */
  budget?: Budget;
}

/** Options under which several runs spend one `maxUsd` between them. */
export function shareBudget<Options extends Pick<RunOptions, 'maxUsd' | 'budget'>>(options: Options): Options {
  return { ...options, budget: options.budget ?? createBudget(options.maxUsd) };
}

export function loadRunBackends({
  env = process.env,
  providers,
}: Pick<RunOptions, 'env' | 'providers'>): Promise<Backends> {
  return loadBackends({ env, providersFile: providers });
}

/** Gives the options that go into a request. A number out of its range is refused. */
export function checkSettings(options: ModelSettings): ModelSettings {
  checkOptions(modelSettingOptions, options);
  const { temperature, maxTokens, reasoningEffort, pinProviders } = options;
  return { temperature, maxTokens, reasoningEffort, pinProviders };
}

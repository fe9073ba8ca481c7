import { type Env, refuseOutOfRange } from '@swarph/base';
import { type Backends, type ModelSettings, loadBackends } from '@swarph/models';
import { type Budget, createBudget } from './money/budget.ts';
import type { Progress } from './progress.ts';

/** How models are reached and asked, by any command. */
export interface RunOptions extends ModelSettings {
  /** Where keys and `SWARPH_HOME` are read. The default is `process.env`. */
  env?: Env;
  /** A providers file, in place of the usual one. */
  providers?: string;
  /** Calls at once to each backend. */
  concurrency?: number;
  /** For one request. */
  timeoutSeconds?: number;
  /** The most that this command may spend. Replies that were paid for earlier do not count. */
  maxUsd?: number;
  /** Runs what `maxUsd` cannot cap: agent programs, and models whose price is unknown. */
  allowUnpriced?: boolean;
  /** Set by `shareBudget`. */
  budget?: Budget;
  /** False asks again even where an earlier run has the reply. */
  cache?: boolean;
  /** Ends the run at once. Finished calls are kept. */
  signal?: AbortSignal;
  onProgress?: (rows: readonly Progress[]) => void;
  /** Gets each warning as it arises. The report lists them too. */
  onWarning?: (message: string) => void;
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

export function checkRunOptions(options: RunOptions): void {
  refuseOutOfRange('--concurrency', options.concurrency, { isWhole: true, least: 1, most: 10_000 });
  refuseOutOfRange('--timeout', options.timeoutSeconds, { least: 0.001, most: 86_400 });
  refuseOutOfRange('--max-usd', options.maxUsd, { least: 0, most: 1_000_000 });
}

/** Gives the options that go into a request. A number out of its range is refused. */
export function checkSettings({ temperature, maxTokens, reasoningEffort, pinProviders }: ModelSettings): ModelSettings {
  refuseOutOfRange('--max-tokens', maxTokens, { isWhole: true, least: 1, most: 100_000_000 });
  refuseOutOfRange('--temperature', temperature, { least: 0, most: 2 });
  return { temperature, maxTokens, reasoningEffort, pinProviders };
}

import { type Env, SwarphError, refuseOutOfRange } from '@swarph/base';
import { type Backends, type ModelSettings, type ModelSpec, loadBackends, missingKey } from '@swarph/models';
import type { CallerOptions } from './loop/caller.ts';

/** How models are reached and asked, by any command. */
export interface ModelOptions extends ModelSettings, CallerOptions {
  /** Where keys and `SWARPH_HOME` are read. The default is `process.env`. */
  env?: Env;
  /** A providers file, in place of the usual one. */
  providers?: string;
}

export function backendsFor({ env = process.env, providers }: ModelOptions): Promise<Backends> {
  return loadBackends({ env, providersFile: providers });
}

/** The options that go into a request. Any number out of its range is refused first. */
export function checkedSettings(options: ModelOptions): ModelSettings {
  const { temperature, maxTokens, reasoningEffort, pinProviders } = options;
  refuseOutOfRange('--concurrency', options.concurrency, { isWhole: true, least: 1, most: 10_000 });
  refuseOutOfRange('--max-tokens', maxTokens, { isWhole: true, least: 1, most: 100_000_000 });
  refuseOutOfRange('--temperature', temperature, { least: 0, most: 2 });
  refuseOutOfRange('--timeout', options.timeoutSeconds, { least: 0.001, most: 86_400 });
  refuseOutOfRange('--max-usd', options.maxUsd, { least: 0, most: 1_000_000 });
  return { temperature, maxTokens, reasoningEffort, pinProviders };
}

export function refuseMissingKeys(specs: readonly ModelSpec[], backends: Backends): void {
  const needs = specs.flatMap((spec) => {
    const variable = missingKey(spec, backends);
    return variable ? [`${spec.label} needs ${variable}`] : [];
  });
  if (needs.length > 0) throw new SwarphError(`no model was called: ${needs.join('; ')}. Set it in the environment.`);
}

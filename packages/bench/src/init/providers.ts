import { type Env, SwarphError, quote } from '@swarph/base';
import { loadBackends } from '@swarph/models';

export interface Provider {
  name: string;
  /** Absent for a local server, and for an agent program. */
  keyVariable?: string;
  isProgram: boolean;
  hasKey: boolean;
}

/** The built-in backends, with those that have a key first. */
export async function listProviders(env: Env): Promise<Provider[]> {
  const { byName } = await loadBackends({ env: {} });
  const backends = [...new Set(byName.values())].filter(({ urlVariable }) => urlVariable);
  const providers = backends.map(({ name, keyVariables, program }) => ({
    name,
    keyVariable: keyVariables[0],
    isProgram: program !== undefined,
    hasKey: keyVariables.some((variable) => env[variable]?.trim()),
  }));
  return providers.sort((a, b) => Number(b.hasKey) - Number(a.hasKey));
}

export async function providerNamed(wanted: string | undefined, env: Env): Promise<Provider> {
  const providers = await listProviders(env);
  const provider = providers.find(({ name }) => wanted === undefined || name === wanted.toLowerCase());
  if (provider) return provider;
  const names = providers.map(({ name }) => name).join(', ');
  throw new SwarphError(`--provider: there is no backend ${quote(wanted)}. Choose from ${names}.`);
}

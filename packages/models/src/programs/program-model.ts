import { findOnPath } from '@swarph/base';
import { type Access, accessTo } from '../backends/access.ts';
import type { ProgramEntry } from '../backends/backend.ts';
import { publicEndpoint } from '../backends/secrets.ts';
import type { Model, ModelSpec, Price } from '../model.ts';
import type { ModelSettings } from '../request.ts';
import { FREE } from '../prices/cost.ts';
import { ProviderError, refuseSetting } from '../provider-error.ts';
import { findPremiumRate } from './completion.ts';
import { DIRECT } from './route.ts';

/** `listPrice` is that of the model's tokens. */
export async function programModel(
  spec: ModelSpec,
  { backend, env }: Access,
  entry: ProgramEntry,
  listPrice: Price | null,
): Promise<Model> {
  const { command, ownTokens } = entry;
  const { program } = await entry.load();
  const route = program.findRoute?.(env, process.cwd()) ?? DIRECT;
  const access = accessTo(backend, { ...env, ...route.env });
  const rate = findPremiumRate(spec.id, access);
  // Most plans bill AI credits, so only a model that has a multiplier, or a user who gave rates, is estimated by them.
  const premium = rate && (rate.multiplier !== null || access.backend.definedIn) ? rate : undefined;
  const hasRate = premium !== undefined && premium.multiplier !== null;
  const model = {
    spec,
    endpoint: publicEndpoint(access) + (route.name ? `#${route.name}` : ''),
    price: hasRate ? { ...FREE, perRequest: premium.multiplier! * premium.usdPerRequest } : listPrice,
    program: { ownTokens, premium, hasFixedPrice: hasRate && entry.rates?.billing === 'premium-requests' },
  };
  async function checkSettings(settings: ModelSettings): Promise<void> {
    const { temperature, maxTokens, reasoningEffort } = settings;
    if (temperature !== undefined) refuseSetting(spec.backend, 'temperature', settings);
    if (maxTokens !== undefined) refuseSetting(spec.backend, 'maxTokens', settings);
    if (reasoningEffort && !program.efforts.includes(reasoningEffort))
      refuseSetting(spec.backend, 'reasoningEffort', settings);
  }
  return {
    ...model,
    checkSettings,
    async complete(request, options) {
      // A token limit that comes this far is a budget's, and not the user's.
      await checkSettings({ ...request.settings, maxTokens: undefined });
      const executable = findOnPath(command, access.env);
      if (!executable) throw new ProviderError('backend', `there is no program \`${command}\` on PATH. Install it.`);
      const { callProgram } = await import('./call-program.ts');
      return callProgram({ program, executable, access, route, model }, request, options);
    },
  };
}

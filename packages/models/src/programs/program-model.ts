import type { Access } from '../backends/access.ts';
import type { ProgramEntry } from '../backends/backend.ts';
import { publicEndpoint } from '../backends/secrets.ts';
import type { Model, ModelSpec, Price } from '../model.ts';
import { FREE } from '../prices/cost.ts';
import { ProviderError } from '../provider-error.ts';
import { premiumRateOf } from './premium.ts';
import { findOnPath } from './surroundings.ts';

/** `listPrice` is that of the model's tokens. The program's code loads at the first call. */
export function programModel(spec: ModelSpec, access: Access, entry: ProgramEntry, listPrice: Price | null): Model {
  const { command, ownTokens, rates, load } = entry;
  // With a server of the user's own behind it, the program's plan is not billed.
  const premium = rates && access.isVendor ? premiumRateOf(spec.id, rates) : undefined;
  const hasRate = premium !== undefined && premium.multiplier !== null;
  const model = {
    spec,
    endpoint: publicEndpoint(access),
    price: hasRate ? { ...FREE, perRequest: premium.multiplier! * premium.usdPerRequest } : listPrice,
    program: { ownTokens, premium },
  };
  return {
    ...model,
    async complete(request, options) {
      const executable = findOnPath(command, access.env);
      if (!executable) throw new ProviderError('backend', `there is no program \`${command}\` on PATH. Install it.`);
      const [{ program }, { callProgram }] = await Promise.all([load(), import('./call-program.ts')]);
      return callProgram({ program, executable, access, model }, request, options);
    },
  };
}

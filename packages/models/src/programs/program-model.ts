import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { type Env, findOnPath, hashOf } from '@swarph/base';
import { type Access, accessTo } from '../backends/access.ts';
import type { AgentTable, ProgramEntry } from '../backends/backend.ts';
import { publicEndpoint } from '../backends/secrets.ts';
import type { Model, ModelSpec, Price } from '../model.ts';
import type { ReasoningEffort } from '../current-models.ts';
import type { ModelSettings } from '../request.ts';
import { FREE } from '../prices/cost.ts';
import { ProviderError, refuseSetting } from '../provider-error.ts';
import { findPremiumRate } from './completion.ts';
import { DIRECT } from './route.ts';
import { secretsIn } from './surroundings.ts';

/** `listPrice` is that of the model's tokens. */
export async function programModel(
  spec: ModelSpec,
  { backend, env }: Access,
  entry: ProgramEntry,
  listPrice: Price | null,
): Promise<Model> {
  const { command, ownTokens } = entry;
  if ('agent' in entry) return agentModel(spec, accessTo(backend, env), command, entry.agent);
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
    program: {
      ownTokens,
      premium,
      hasFixedPrice: hasRate && entry.rates?.billing === 'premium-requests',
      ...(program.takesMcpServer && { runsCommandsBy: 'tool' as const }),
    },
  };
  const checkSettings = async (settings: ModelSettings): Promise<void> =>
    refuseSettings(spec, settings, program.efforts);
  return {
    ...model,
    checkSettings,
    async complete(request, options) {
      // A token limit that comes this far is a budget's, and not the user's.
      await checkSettings({ ...request.settings, maxTokens: undefined });
      const executable = findExecutable(command, access.env);
      const { callProgram } = await import('./call-program.ts');
      return callProgram({ program, executable, access, route, model }, request, options);
    },
  };
}

function agentModel(spec: ModelSpec, access: Access, command: string, table: AgentTable): Model {
  const passed = table.passEnv
    .map((name) => ({ [name]: access.env[name] }))
    .filter((variable) => secretsIn(variable).length === 0);
  return {
    spec,
    // Another command line or address is another agent, whose work must not be replayed as this one's.
    endpoint: `agent:${hashOf(JSON.stringify([command, table, passed])).slice(0, 12)}`,
    price: null,
    program: { ownTokens: 0, hasFixedPrice: false, runsCommandsBy: 'shell' },
    checkSettings: async (settings) => refuseSettings(spec, settings, []),
    async complete(request, options) {
      const found = findExecutable(command, access.env);
      // A virtual environment's Python is a link, and finds its packages only when started by that name.
      const isInVenv = existsSync(join(dirname(found), '../pyvenv.cfg'));
      const executable = isInVenv ? found : realpathSync(found);
      const { callAgent } = await import('./call-agent.ts');
      return callAgent({ spec, table, executable, access }, request, options);
    },
  };
}

function refuseSettings({ backend }: ModelSpec, settings: ModelSettings, efforts: readonly ReasoningEffort[]): void {
  const { temperature, maxTokens, reasoningEffort } = settings;
  if (temperature !== undefined) refuseSetting(backend, 'temperature', settings);
  if (maxTokens !== undefined) refuseSetting(backend, 'maxTokens', settings);
  if (reasoningEffort && !efforts.includes(reasoningEffort)) refuseSetting(backend, 'reasoningEffort', settings);
}

function findExecutable(command: string, env: Env): string {
  const executable = isAbsolute(command) ? command : findOnPath(command, env);
  if (executable && existsSync(executable)) return executable;
  throw new ProviderError(
    'backend',
    `there is no program \`${command}\`${isAbsolute(command) ? '' : ' on PATH'}. Install it.`,
  );
}

import { type Env, SwarphError, quote, swarphHome } from '@swarph/base';
import type { Pack, Task } from '@swarph/engine';
import {
  type Backends,
  type Model,
  type ModelSettings,
  type ModelSpec,
  connect,
  isLocal,
  loadBackends,
} from '@swarph/models';
import { type Call, type CostAttribution, MAX_REPEATS, type RunOptions, runCalls, storedSettings } from '@swarph/runs';
import { type Sheet, answeredRow, unansweredRow } from './sheet.ts';

/** How live models are reached and asked. */
export interface LiveOptions extends ModelSettings, RunOptions {
  /** Where keys and `SWARPH_HOME` are read. The default is `process.env`. */
  env?: Env;
  /** A providers file, in place of the usual one. */
  providers?: string;
  /** How many times each task is asked. */
  repeats?: number;
}

export interface LiveAnswers {
  sheets: Sheet[];
  costs: CostAttribution;
  stops: string[];
  warnings: string[];
}

export function backendsFor({ env = process.env, providers }: LiveOptions): Promise<Backends> {
  return loadBackends({ env, providersFile: providers });
}

export async function askModels(
  pack: Pack,
  { specs, backends, dryRun = false }: { specs: readonly ModelSpec[]; backends: Backends; dryRun?: boolean },
  options: LiveOptions,
): Promise<LiveAnswers> {
  const { repeats = 1, temperature, maxTokens, reasoningEffort, pinProviders } = options;
  refuseBadNumbers(options);
  const settings: ModelSettings = { temperature, maxTokens, reasoningEffort, pinProviders };
  const home = await swarphHome(options.env ?? process.env);
  const models = await connect(specs, backends, { home });

  const sheets = specs.map((spec): Sheet => ({
    spec,
    settings: storedSettings(settings),
    rows: pack.tasks.map(() => []),
  }));
  const sheetOf = new Map(models.map((model, index) => [model, sheets[index]]));
  const taskOf = new Map(pack.tasks.map((task, index) => [task.id, { task, index }]));
  const onOutcome: Parameters<typeof runCalls>[0]['onOutcome'] = ({ model, taskId, repeat }, outcome) => {
    const { task, index } = taskOf.get(taskId)!;
    sheetOf.get(model)!.rows[index]![repeat] =
      'error' in outcome ? unansweredRow(task, repeat, outcome.error) : answeredRow(task, outcome);
  };

  const callsOn = (model: Model, { id, prompt }: Task): Call[] =>
    Array.from({ length: repeats }, (_, repeat) => ({
      model,
      taskId: id,
      repeat,
      request: { system: pack.system, prompt, settings },
    }));
  // A local server holds one model in memory at a time, so taking turns would make it reload for every call.
  const local = models.filter(({ spec }) => isLocal(spec, backends));
  const hosted = models.filter(({ spec }) => !isLocal(spec, backends));
  const calls = [
    ...pack.tasks.flatMap((task) => hosted.flatMap((model) => callsOn(model, task))),
    ...local.flatMap((model) => pack.tasks.flatMap((task) => callsOn(model, task))),
  ];
  return { sheets, ...(await runCalls({ calls, home, subject: pack.theme, dryRun, onOutcome }, options)) };
}

const WHOLE = { words: 'a whole number', holds: Number.isInteger };
const ANY = { words: 'a number', holds: Number.isFinite };

const RANGES = [
  { option: 'repeats', flag: '--repeats', kind: WHOLE, least: 1, most: MAX_REPEATS },
  { option: 'concurrency', flag: '--concurrency', kind: WHOLE, least: 1, most: 10_000 },
  { option: 'maxTokens', flag: '--max-tokens', kind: WHOLE, least: 1, most: 100_000_000 },
  { option: 'temperature', flag: '--temperature', kind: ANY, least: 0, most: 2 },
  { option: 'timeoutSeconds', flag: '--timeout', kind: ANY, least: 0.001, most: 86_400 },
  { option: 'maxUsd', flag: '--max-usd', kind: ANY, least: 0, most: 1_000_000 },
] as const;

function refuseBadNumbers(options: LiveOptions): void {
  for (const { option, flag, kind, least, most } of RANGES) {
    const value = options[option];
    if (value === undefined || (kind.holds(value) && value >= least && value <= most)) continue;
    throw new SwarphError(`${flag} must be ${kind.words} from ${least} to ${most}, not ${quote(value)}.`);
  }
}

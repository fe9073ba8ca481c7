import { type OptionsOf, SwarphError, groupBy, isRecord, quote, z } from '@swarph/base';
import {
  type Model,
  type ModelSettings,
  connect,
  isLocal,
  missingKey,
  modelSettingOptions,
  parseModelList,
  refuseUnusableSettings,
} from '@swarph/models';
import { type ModelFunction, functionModel } from './function-model.ts';
import { type RunOptions, checkSettings, loadRunBackends } from './run-options.ts';
import { checkTemplate } from './template.ts';

/** A model with settings of its own, which win over the run's. */
export const modelVariantOptions = {
  ...modelSettingOptions,
  /** `id[:backend[:label]]` */
  model: z.string(),
  label: z.string(),
  /** Added to the label in brackets, to tell variants of one model apart. */
  variant: z.string(),
  /** In place of the pack's system text. */
  system: z.string(),
  /** The user's message, in which `{{prompt}}` is replaced by the task's prompt. */
  template: z.string(),
};

export type ModelVariant = OptionsOf<typeof modelVariantOptions> & { model: string };

export type ModelInput = string | ModelVariant | ModelFunction;

export const modelInput = z.custom<ModelInput>(
  (value) => typeof value === 'string' || isRecord(value),
  'expected a name or an object',
);

/** A model as one run uses it. */
export interface RunModel extends Model {
  settings: ModelSettings;
  system?: string;
  template?: string;
  /** The variable that should hold its key, if that is not set. */
  missingKey?: string;
  /** It is on a server that users start themselves. */
  isLocal?: boolean;
}

/** Models that other machines call. */
export interface RemoteModels {
  /** Replaces their endpoints in cache keys. */
  endpoint: string;
  /** In the order of `modelNamesIn`. An estimate asks no other machine, and has none. */
  models?: readonly Model[];
}

type Opened = Omit<RunModel, 'settings'>;
type OpenOptions = RunOptions & { home: string; remote?: RemoteModels };

/** Each name once, however many variants or roles it has. */
export function modelNamesIn(inputs: readonly ModelInput[]): string[] {
  const names = inputs.flatMap((input) => (isFunction(input) ? [] : typeof input === 'string' ? input : input.model));
  if (names.some((name) => typeof name !== 'string' || !name.trim())) {
    throw new SwarphError('a model has no name. Write id[:backend[:label]].');
  }
  const list = names.find((name) => name.includes(','));
  if (list) throw new SwarphError(`${quote(list)} is a list, where one model is wanted.`);
  return [...new Set(names)];
}

/** Sends nothing. */
export async function openModels(inputs: readonly ModelInput[], options: OpenOptions): Promise<RunModel[]> {
  const names = modelNamesIn(inputs);
  const connected = await connectByName(names, options);
  const models = inputs.map((input): RunModel => {
    if (isFunction(input))
      return { ...functionModel(input), settings: {}, system: input.system, template: checkTemplate(input.template) };
    const {
      model: name,
      label,
      variant,
      system,
      template,
      ...own
    } = typeof input === 'string' ? { model: input } : input;
    const model = connected[names.indexOf(name)]!;
    const spec = { ...model.spec, label: (label ?? model.spec.label) + (variant ? ` (${variant})` : '') };
    if (system !== undefined && model.ignoresSystem) {
      throw new SwarphError(
        `${model.spec.label} is sent no system text, so --system would change nothing. Put "{{system}}" in its body.`,
      );
    }
    return {
      ...model,
      spec,
      system,
      template: checkTemplate(template),
      settings: checkSettings({ ...options, ...own }),
    };
  });
  for (const [label, sharing] of groupBy(models, ({ spec }) => spec.label)) {
    if (sharing.length > 1)
      throw new SwarphError(`two models are labelled ${quote(label)}. Drop one, or label each: id:backend:label.`);
  }
  await Promise.all(models.map((model) => refuseUnusableSettings(model, model.settings)));
  return models;
}

async function connectByName(names: readonly string[], options: OpenOptions): Promise<readonly Opened[]> {
  const { home, remote } = options;
  if (names.length === 0 || remote?.models) return remote?.models ?? [];
  const backends = await loadRunBackends(options);
  const models = await connect(parseModelList(names.join(','), backends), backends, { home });
  if (remote) return models.map((model) => ({ ...model, endpoint: remote.endpoint }));
  return models.map((model) => ({
    ...model,
    missingKey: missingKey(model.spec, backends),
    isLocal: isLocal(model.spec, backends),
  }));
}

function isFunction(input: ModelInput): input is ModelFunction {
  return typeof input !== 'string' && 'answer' in input;
}

export function describeMissingKeys(models: readonly RunModel[]): string[] {
  return models.flatMap(({ spec, missingKey: variable }) => (variable ? `${spec.label} needs ${variable}` : []));
}

/** Refuses, before anything is paid for, a model that has no key or that the budget could not cap. */
export function refuseUnusable(
  models: readonly RunModel[],
  { maxUsd, maxAttemptUsd, allowUnpriced }: RunOptions & { maxAttemptUsd?: number },
): void {
  const needs = describeMissingKeys(models);
  if (needs.length > 0) throw new SwarphError(`no model was called: ${needs.join('; ')}. Set it in the environment.`);
  if ((maxUsd ?? maxAttemptUsd) === undefined || allowUnpriced) return;
  const flag = maxUsd === undefined ? '--max-attempt-usd' : '--max-usd';
  const listLabels = (some: readonly RunModel[]): string => some.map(({ spec }) => spec.label).join(', ');
  const programs = models.filter(({ program }) => program && !program.hasFixedPrice);
  if (programs.length > 0) {
    throw new SwarphError(
      `${flag} cannot cap ${listLabels(programs)}: what an agent program costs is known only once it has run. ` +
        'Name the model on its API instead. Or pass --allow-unpriced, and the last run may pass the cap.',
    );
  }
  const applications = models.filter(({ isApplication }) => isApplication);
  if (applications.length > 0) {
    throw new SwarphError(
      `${flag} cannot cap ${listLabels(applications)}: what an application's call costs is not known beforehand. ` +
        'Pass --allow-unpriced.',
    );
  }
  const unpriced = models.filter(({ price }) => !price);
  if (unpriced.length > 0) {
    throw new SwarphError(
      `${flag} cannot cap ${listLabels(unpriced)}: the price is unknown. Run \`swarph bench prices --refresh\`. ` +
        'A server at another address needs its price in the providers file. Or pass --allow-unpriced.',
    );
  }
}

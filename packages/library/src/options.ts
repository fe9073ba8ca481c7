// The names of each function's options. The compiler checks every list against its type.
import { SwarphError, quote } from '@swarph/base';
import type { AddOptions, AuditOptions, DiffOptions, RunPackOptions, ValidateOptions } from '@swarph/bench';
import type { ImportOptions } from '@swarph/import';
import type { ModelFunction, ModelVariant } from '@swarph/runs';
import type { GradeOptions } from '@swarph/swe';

function listNames<Options>() {
  return <const Names extends readonly (keyof Options)[]>(
    ...names: Names &
      ([Exclude<keyof Options, Names[number]>] extends [never]
        ? unknown
        : { missing: Exclude<keyof Options, Names[number]> })
  ): Names => names;
}

const SETTINGS = ['temperature', 'maxTokens', 'reasoningEffort', 'pinProviders'] as const;
const CALLS = [
  ...SETTINGS,
  'env',
  'providers',
  'concurrency',
  'timeoutSeconds',
  'maxUsd',
  'allowUnpriced',
  'budget',
  'cache',
  'signal',
  'onProgress',
  'onWarning',
  'repeats',
  'judge',
] as const;
const QUEUE = ['queue', 'queueWait', 'stallTimeout'] as const;

export const VALIDATE = listNames<ValidateOptions>()(
  ...CALLS,
  'referenceModels',
  'criticModel',
  'criticLedger',
  'replies',
  'strict',
  'offline',
);
export const ADD = listNames<AddOptions>()(...VALIDATE, 'force', 'packsDir');
export const RUN = listNames<RunPackOptions>()(
  ...CALLS,
  ...QUEUE,
  'models',
  'replies',
  'recordedSystems',
  'strict',
  'out',
  'force',
  'onSaved',
  'onTexts',
  'ledger',
  'batch',
  'tasks',
  'limit',
  'packsDir',
  'untilDecided',
  'margin',
);
export const MODEL = listNames<ModelVariant & ModelFunction>()(
  ...SETTINGS,
  'model',
  'label',
  'variant',
  'system',
  'answer',
  'cache',
);
export const AUDIT = listNames<AuditOptions>()('env', 'onSaved', 'onTexts', 'onWarning', 'margin', 'out', 'force');

export const DIFF = listNames<DiffOptions>()('margin', 'minAccuracy');
export const IMPORT = listNames<ImportOptions>()(
  'theme',
  'system',
  'description',
  'answerInContext',
  'sheet',
  'config',
  'split',
  'encoding',
  'header',
  'template',
  'promptColumn',
  'expectedColumn',
  'contextColumn',
  'idColumn',
  'classColumn',
  'groupColumn',
  'acceptColumn',
  'rejectColumn',
  'optionColumns',
  'distractorColumns',
  'seed',
  'expectedPattern',
  'type',
  'choices',
  'decimal',
  'optionKey',
  'skipBadRows',
  'out',
  'force',
  'env',
);
export const GRADE = listNames<GradeOptions>()(
  ...QUEUE,
  'env',
  'signal',
  'onWarning',
  'ids',
  'limit',
  'model',
  'out',
  'force',
  'concurrency',
  'cache',
  'official',
  'sandbox',
  'envDir',
  'mirror',
  'testTimeoutSeconds',
  'allowSetup',
  'confirmSetup',
  'onGraded',
  'onHarnessOutput',
);

/** A mistyped `maxUsd` would otherwise be a run with no budget. */
export function refuseUnknown<Options extends object>(
  options: Options,
  known: readonly string[],
  owner: string,
): Options {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return options;
  const squash = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  const meant = known.find((name) => squash(name).startsWith(squash(unknown)));
  throw new SwarphError(
    `${owner} has no option ${quote(unknown)}. ${meant ? `Did you mean ${meant}?` : `It takes ${known.join(', ')}.`}`,
  );
}

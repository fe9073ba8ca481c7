import { type OptionSchemas, type OptionsOf, SwarphError, checkOptions, isRecord, quote } from '@swarph/base';
import { type RunPackOptions, runPackOptions } from '@swarph/bench';
import { modelFunctionOptions, modelVariantOptions } from '@swarph/runs';

/** Gives the options back if each is declared and valid. A mistyped `maxUsd` would otherwise be a run with no budget. */
export function checked<Schemas extends OptionSchemas, Options extends OptionsOf<Schemas>>(
  schemas: Schemas,
  options: Options,
  owner: string,
): Options {
  const known = Object.keys(schemas);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const squash = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
    const meant = known.find((name) => squash(name).startsWith(squash(unknown)));
    const advice = meant ? `Did you mean ${meant}?` : `It takes ${known.join(', ')}.`;
    throw new SwarphError(`${owner} has no option ${quote(unknown)}. ${advice}`);
  }
  checkOptions(schemas, options);
  return options;
}

export function checkedForRun(options: RunPackOptions, owner: string): RunPackOptions {
  const models = Array.isArray(options.models) ? options.models : [];
  for (const model of models.filter(isRecord))
    checked({ ...modelVariantOptions, ...modelFunctionOptions }, model, 'a model');
  return checked(runPackOptions, options, owner);
}

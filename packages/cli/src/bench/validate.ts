import { type ValidateOptions, type Validation, validatePack } from '@swarph/bench';
import { isFolder, packFilesAt } from '@swarph/packs';
import { jsonText, validationsText } from '@swarph/report';
import { callingModels } from '../calling-models.ts';
import type { ModelFlags } from '../flags.ts';
import { type Outcome, complain, paint, print, worstOf } from '../output.ts';

export interface GateFlags
  extends ModelFlags, Pick<ValidateOptions, 'referenceModels' | 'replies' | 'strict' | 'offline'> {
  all?: boolean;
  json?: boolean;
}

export default async function validate(targets: string[], flags: GateFlags & { format?: string }): Promise<Outcome> {
  const files = await packFilesAt(targets);
  const validations: Validation[] = [];
  await callingModels(flags, async (live) => {
    for (const file of files) validations.push(await validatePack(file, { ...flags, ...live }));
  });

  const isOneFile = targets.length === 1 && !targets.some(isFolder);
  if (flags.json || flags.format === 'json') print(jsonText(isOneFile ? validations[0] : validations));
  else print(validationsText(validations, { paint, all: flags.all }));
  validations.forEach(explainNoVerdict);
  return worstOf(validations.map(({ outcome }) => outcome));
}

export function explainNoVerdict({ file, findings, errors, gates }: Validation): void {
  if (gates.schema === 'not-run') return errors.forEach(complain);
  for (const { gate, rule, message } of findings) {
    if (rule.endsWith('/not-run')) complain(`${file}: ${gate} did not run: ${message}`);
  }
}

import { isFolder, worstOf } from '@swarph/base';
import { type BatchOptions, type ValidateOptions, type Validation, validatePacks } from '@swarph/bench';
import { batchJson, batchText } from '@swarph/report';
import { withProgress } from '../model-work.ts';
import type { ModelFlags } from '../flags.ts';
import { type Outcome, complain, note, paint, print, printVerbatim } from '../output.ts';
import type { Format } from './validate-formats.ts';

export interface GateFlags extends ModelFlags, Pick<ValidateOptions, 'referenceModels' | 'strict' | 'offline'> {
  replies?: string;
  all?: boolean;
  json?: boolean;
}

interface ValidateFlags extends GateFlags, Pick<BatchOptions, 'changedSince' | 'fix'> {
  format?: Format;
  out?: string;
  docsUrl?: string;
}

/** Loaded on demand, as start-up is measured. */
const ciFormats = () => import('./validate-formats.ts');

export default async function validate(targets: string[], flags: ValidateFlags): Promise<Outcome> {
  const batch = await withProgress(flags, (live) => validatePacks(targets, { ...flags, ...live }));
  if (flags.out !== undefined) await (await ciFormats()).writeReports(flags.out, batch, flags);

  const format = flags.json ? 'json' : (flags.format ?? 'text');
  const isOneFile = targets.length === 1 && !targets.some(isFolder) && batch.changes === null;
  if (format !== 'text') batch.mends?.forEach((mend) => note(`Mended ${mend}`));
  if (format === 'json') print(batchJson(batch, isOneFile));
  else if (format !== 'text') printVerbatim((await ciFormats()).CI_FORMATS[format](batch, flags));
  else if (batch.validations.length > 0 || batch.failure === null) print(batchText(batch, { paint, all: flags.all }));

  batch.validations.forEach(explainNoVerdict);
  const outcomes = batch.validations.map(({ outcome }) => outcome);
  if (batch.failure === null) return worstOf(outcomes);
  complain(batch.failure);
  return worstOf([...outcomes, 'not-run']);
}

export function explainNoVerdict({ file, findings, errors, gates }: Validation): void {
  if (gates.schema === 'not-run') return errors.forEach(complain);
  for (const { gate, rule, message } of findings) {
    if (rule.endsWith('/not-run')) complain(`${file}: ${gate} did not run: ${message}`);
  }
}

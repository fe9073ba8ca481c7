import type { ValidationBatch } from '@swarph/bench';
import { ruleDocs } from './rule-docs.ts';
import { sarifText } from './sarif.ts';
import {
  type FormatOptions,
  changesSummary,
  isNotRun,
  locatedFindings,
  needsAttention,
  skippedGates,
} from './validation-facts.ts';

export function validationSarif(batch: ValidationBatch, { docsUrl }: FormatOptions = {}): string {
  const { validations, strict, failure } = batch;
  const findings = validations.flatMap((validation) => locatedFindings(validation, strict)).filter(needsAttention);
  const results = findings.filter((finding) => !isNotRun(finding));
  return sarifText(results, {
    notRun: [...(failure === null ? [] : [{ message: failure }]), ...findings.filter(isNotRun)],
    skipped: [
      ...changesSummary(batch).map((message) => ({ message })),
      ...validations.flatMap((pack) => skippedGates(pack).map((message) => ({ message, file: pack.file }))),
    ],
    docsOf: (rule) => ruleDocs(rule, docsUrl),
  });
}

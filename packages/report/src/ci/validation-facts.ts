// What every format for CI says about a validation, so that they all say the same.
import { counted, groupBy, listSome, shorten } from '@swarph/base';
import type { Validation, ValidationBatch } from '@swarph/bench';
import type { Gate } from '@swarph/packs';
import type { LocatedFinding } from './located-finding.ts';

export interface FormatOptions {
  /** Where swarph's `docs` folder is served. */
  docsUrl?: string;
  /** Shows every finding, as far as the format's limits allow. */
  all?: boolean;
}

export const OUTCOME_WORDS: Record<Validation['outcome'], string> = {
  passed: 'passed',
  rejected: 'rejected',
  'not-run': 'did not run',
};

export const REMINDER_RULE = 'calibration/mirror-deployment';
export const isWaiver = (rule: string): boolean => rule.endsWith('/waived');

export const isNotRun = ({ rule }: LocatedFinding): boolean => rule.endsWith('/not-run');

/** A pack's findings, less the reminder that every pack gets. A warning that rejects the pack is an error here. */
export function locatedFindings({ file, findings, gates }: Validation, strict: boolean): LocatedFinding[] {
  return findings
    .filter(({ rule }) => rule !== REMINDER_RULE)
    .map(({ gate, rule, severity, task_id: id, message, advice, line, column }) => {
      const rejects = strict && severity === 'warning' && gates[gate] === 'warn';
      const parts = [
        id !== undefined && `Task ${shorten(id, 60)}:`,
        message,
        advice,
        rejects && '(--strict allows no warning.)',
      ];
      const text = parts.filter(Boolean).join(' ');
      return { rule, severity: rejects ? 'error' : severity, message: text, file, line, column };
    });
}

/** Notes such as a verdict belong in a summary. A waiver is the one that a reviewer must see on its line. */
export function needsAttention({ severity, rule }: LocatedFinding): boolean {
  return severity !== 'info' || isWaiver(rule);
}

/** Why a gate has no result, or undefined if it has one. */
export function gapIn({ gates, findings }: Validation, gate: Gate): string | undefined {
  if (gates[gate] !== 'skipped' && gates[gate] !== 'not-run') return undefined;
  const causes = findings.filter(({ rule }) => rule === `${gate}/${gates[gate]}`).map(({ message }) => message);
  if (causes.length > 0) return listSome(causes);
  if (gates.schema === 'fail' || gates.schema === 'not-run') return 'The pack must pass the schema gate first.';
  if (gates[gate] === 'not-run') return 'The recorded replies could not be read.';
  return gate === 'discrimination'
    ? 'No model was called, and there are no recorded replies.'
    : 'The pack declares no calibration.';
}

export function gatesOf({ gates }: Validation): Gate[] {
  return Object.keys(gates) as Gate[];
}

/** One sentence for each gate that was left out. */
export function skippedGates(validation: Validation): string[] {
  return gatesOf(validation)
    .filter((gate) => validation.gates[gate] === 'skipped')
    .map((gate) => `Skipped ${gate}: ${gapIn(validation, gate)}`);
}

export function outcomeSummary({ validations, failure }: ValidationBatch): string {
  const counts = [...groupBy(validations, ({ outcome }) => outcome)].map(
    ([outcome, { length }]) => `${counted(length, 'pack')} ${OUTCOME_WORDS[outcome]}`,
  );
  if (failure !== null) return ['did not run', ...counts].join('; ');
  return counts.join(', ') || 'no pack to validate';
}

export function changesSummary({ changes, validations, fixes = [] }: ValidationBatch): string[] {
  const fixed = fixes.map((fix) => `Fixed ${fix}`);
  if (!changes) return fixed;
  const { since, unchanged, deleted, edits } = changes;
  return [
    ...fixed,
    `Changed since ${since}: ${counted(validations.length, 'pack')}. Unchanged, and so not checked: ${unchanged}.`,
    ...edits.flatMap(describeEdits),
    ...(deleted.length > 0 ? [`Deleted or renamed: ${listSome(deleted, 20)}.`] : []),
  ];
}

function describeEdits({
  file,
  added,
  removed,
  keys_changed,
  prompts_changed,
}: NonNullable<ValidationBatch['changes']>['edits'][number]): string[] {
  const part = (ids: string[], noun: string, verb: string): string[] =>
    ids.length > 0
      ? [
          `${counted(ids.length, noun)} ${verb} (${listSome(
            ids.map((id) => shorten(id, 60)),
            10,
          )})`,
        ]
      : [];
  const parts = [
    ...part(added, 'task', 'added'),
    ...part(removed, 'task', 'removed'),
    ...part(keys_changed, 'key', 'changed'),
    ...part(prompts_changed, 'prompt', 'changed'),
  ];
  return parts.length > 0 ? [`${file}: ${parts.join('; ')}.`] : [];
}

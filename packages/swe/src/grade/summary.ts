import { type Grade, isPatchFault } from './grade.ts';

type Group = 'submitted' | 'completed' | 'resolved' | 'unresolved' | 'empty_patch' | 'error' | 'suspect';

/** The official harness's summary of a run, and after it swarph's own fields. */
export interface GradeSummary extends Record<`${Group}_instances`, number>, Record<`${Group}_ids`, string[]> {
  total_instances: number;
  /** Instances with no prediction. */
  incomplete_ids: string[];
  schema_version: 2;
  /** Every patch that is not empty has a verdict. */
  ok: boolean;
  errors: string[];
  /** The errors that are the patch's own doing. A comparison counts them as unresolved. */
  patch_fault_ids: string[];
  /** Of those, the patches that do not apply. */
  unapplied_ids: string[];
  suspects: { instance_id: string; reasons: string[]; resolves_without: boolean | null }[];
}

export type Verdict = Pick<Grade, 'instance_id' | 'outcome' | 'error' | 'suspect'> &
  Partial<Pick<Grade, 'resolves_without' | 'fault'>>;

/** `verdicts` has one entry for each prediction, and `instances` is all that were chosen. */
export function summaryOf(instances: readonly { instance_id: string }[], verdicts: readonly Verdict[]): GradeSummary {
  const sorted = verdicts.toSorted((a, b) => (a.instance_id < b.instance_id ? -1 : 1));
  const withOutcome = (...outcomes: Grade['outcome'][]): Verdict[] =>
    sorted.filter(({ outcome }) => outcomes.includes(outcome));
  const groups: Record<Group, Verdict[]> = {
    submitted: sorted,
    completed: withOutcome('resolved', 'unresolved'),
    resolved: withOutcome('resolved'),
    unresolved: withOutcome('unresolved'),
    empty_patch: withOutcome('empty'),
    error: withOutcome('error'),
    suspect: withOutcome('resolved').filter(({ suspect }) => suspect.length > 0),
  };
  const counts = Object.entries(groups).map(([group, members]) => [`${group}_instances`, members.length]);
  const ids = Object.entries(groups).map(([group, members]) => [`${group}_ids`, idsOf(members)]);
  const submitted = new Set(idsOf(sorted));
  return {
    total_instances: instances.length,
    ...Object.fromEntries([...counts, ...ids]),
    incomplete_ids: idsOf(instances)
      .filter((id) => !submitted.has(id))
      .sort(),
    schema_version: 2,
    ok: groups.error.length === 0,
    errors: groups.error.map(({ instance_id: id, error }) => `${id}: ${error}`),
    patch_fault_ids: idsOf(groups.error.filter(isPatchFault)),
    unapplied_ids: idsOf(groups.error.filter(({ fault }) => fault === 'does-not-apply')),
    suspects: groups.suspect.map(({ instance_id, suspect, resolves_without = null }) => ({
      instance_id,
      reasons: suspect,
      resolves_without,
    })),
  };
}

const idsOf = (rows: readonly { instance_id: string }[]): string[] => rows.map(({ instance_id }) => instance_id);

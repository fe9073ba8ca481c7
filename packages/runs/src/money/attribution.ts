import { join } from 'node:path';
import { SwarphError, isRecord, readJsonFile, sumIfKnown } from '@swarph/base';
import type { ModelSpec } from '@swarph/models';
import { savedRunFolders } from '../saved-runs.ts';
import type { Estimate, Range } from './estimate.ts';
import type { Tally } from './tally.ts';

export const ATTRIBUTION_FILE = 'cost-attribution.json';
const RUNS_REMEMBERED = 50;

/** One model's work on one step of one subject, such as answering a pack. */
export interface CostRow {
  label: string;
  model_id: string;
  backend: string;
  step: string;
  subject: string;
  estimate: Estimate;
  actual: Tally;
}

/** `schemas/cost-attribution.schema.json` is its normative form. */
export interface CostAttribution {
  version: 1;
  estimated_usd: Range | null;
  actual_usd: number | null;
  rows: CostRow[];
}

export function attributionOf(rows: CostRow[]): CostAttribution {
  const [low, high] = ([0, 1] as const).map((end) =>
    sumIfKnown(rows.map(({ estimate }) => estimate.usd?.[end] ?? null)),
  );
  const estimated: Range | null = typeof low === 'number' && typeof high === 'number' ? [low, high] : null;
  return { version: 1, estimated_usd: estimated, actual_usd: sumIfKnown(rows.map(({ actual }) => actual.usd)), rows };
}

export function readCostHistory(home: string): CostRow[] {
  return savedRunFolders(home)
    .slice(0, RUNS_REMEMBERED)
    .flatMap((folder) => rowsIn(join(folder, ATTRIBUTION_FILE)));
}

/** A missing or damaged file only makes an estimate wider, so it never stops a run. */
function rowsIn(file: string): CostRow[] {
  try {
    const saved = readJsonFile(file, 64);
    const rows = isRecord(saved) && saved.version === 1 && Array.isArray(saved.rows) ? saved.rows : [];
    return rows.filter(
      (row): row is CostRow => isRecord(row) && isRecord(row.actual) && Number(row.actual.replies) > 0,
    );
  } catch (error) {
    if (error instanceof SwarphError) return [];
    throw error;
  }
}

/** What a model did at this step before: on this subject if it has met it, else on any. */
export function earlierTallies(history: readonly CostRow[], spec: ModelSpec, step: string, subject: string): Tally[] {
  const own = history.filter((row) => row.model_id === spec.id && row.backend === spec.backend && row.step === step);
  const onSubject = own.filter((row) => row.subject === subject);
  return (onSubject.length > 0 ? onSubject : own).map(({ actual }) => actual);
}

import { join } from 'node:path';
import { SwarphError, isRecord, readJsonFile, sum, sumIfKnown } from '@swarph/base';
import type { ModelSpec } from '@swarph/models';
import { savedRunFolders } from '../saved-runs.ts';
import { type Estimate, type Range, atBothEnds } from './estimate.ts';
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
  /** Only when a model is on a plan that bills by them. */
  premium_requests?: PremiumTotals;
  rows: CostRow[];
}

/** Elsewhere every premium request has its full price. Here the allowance is taken off, once for the whole command. */
export interface PremiumTotals {
  estimated: Range | null;
  actual: number | null;
  allowance: number;
  usd_per_request: number;
  estimated_overage_usd: Range | null;
  actual_overage_usd: number | null;
}

export function attributionOf(rows: CostRow[]): CostAttribution {
  const premium = premiumTotals(rows.filter(({ estimate }) => estimate.premium));
  return {
    version: 1,
    estimated_usd: sumOfRanges(rows.map(({ estimate }) => estimate.usd)),
    actual_usd: sumIfKnown(rows.map(({ actual }) => actual.usd)),
    ...(premium && { premium_requests: premium }),
    rows,
  };
}

function premiumTotals(rows: readonly CostRow[]): PremiumTotals | undefined {
  if (!rows[0]?.estimate.premium) return undefined;
  const { allowance, usd_per_request } = rows[0].estimate.premium;
  const overage = (requests: number): number => Math.max(0, requests - allowance) * usd_per_request;
  const estimated = sumOfRanges(rows.map(({ estimate }) => estimate.premium?.requests ?? null));
  const actual = sumIfKnown(rows.map(({ actual: { premium_requests: used = 0 } }) => used));
  return {
    estimated,
    actual,
    allowance,
    usd_per_request,
    estimated_overage_usd: estimated && atBothEnds((end) => overage(estimated[end])),
    actual_overage_usd: actual === null ? null : overage(actual),
  };
}

function sumOfRanges(ranges: readonly (Range | null)[]): Range | null {
  return ranges.every((range) => range !== null) ? atBothEnds((end) => sum(ranges.map((range) => range[end]))) : null;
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

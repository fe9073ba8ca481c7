import { join } from 'node:path';
import { type Stored, amount, defineFormat, described, sum, sumIfKnown, unlessUnfit, z } from '@swarph/base';
import type { Completion, Model } from '@swarph/models';
import { listRunFolders } from '../saved-runs.ts';
import {
  type Estimate,
  type Range,
  type Tally,
  atBothEnds,
  estimateSchema,
  rangeSchema,
  tallySchema,
} from './estimate.ts';

export const ATTRIBUTION_FILE = 'cost-attribution.json';
const RUNS_REMEMBERED = 50;

const accountSchema = z.object({
  subject: described("A pack's theme, an instance's id or a goal.", z.string()),
  step: described('Such as `answer`, `judge`, `diagnose` or `repair`.', z.string()),
  configuration: described('Only where one model does the same step for several.', z.optional(z.string())),
});

const rowSchema = z.extend(accountSchema, {
  label: z.string(),
  model_id: z.string(),
  backend: z.string(),
  answered_by: described('The model that the server said it was.', z.optional(z.string())),
  estimate: described('Null for work that was not foreseen.', z.nullable(estimateSchema)),
  actual: tallySchema,
});

const premiumSchema = z.object({
  estimated: z.nullable(rangeSchema),
  actual: z.nullable(amount),
  allowance: amount,
  usd_per_request: amount,
  estimated_overage_usd: z.nullable(rangeSchema),
  actual_overage_usd: z.nullable(amount),
});

const attributionSchema = z.object({
  estimated_usd: z.nullable(rangeSchema),
  typical_usd: described('What the work usually costs, within that range.', z.optional(z.nullable(amount))),
  actual_usd: z.nullable(amount),
  premium_requests: described(
    'Only on a plan that bills by them. The overage is what lies beyond the allowance; every other figure gives each request its full price.',
    z.optional(premiumSchema),
  ),
  rows: z.array(rowSchema),
});

export const costAttributionFormat = defineFormat({
  name: 'cost attribution',
  description: 'What one command expected to send and spend, and what it did. Null is unknown.',
  version: 1,
  schema: attributionSchema,
});

/** What a request is charged to. It is plain data, so that a worker can send it too. */
export type Account = z.infer<typeof accountSchema>;
/** One model's work on one account. */
export type CostRow = z.infer<typeof rowSchema>;
export type CostAttribution = Stored<typeof costAttributionFormat>;
/** What a reply cost, and who gave it. */
export type Bill = Pick<Completion, 'usage' | 'costUsd' | 'premiumRequests' | 'answeredBy' | 'warnings'>;

export interface Costs {
  /** The row is made when it is first asked for. */
  rowOf(model: Model, account: Account): CostRow;
  /** What the model did at this step in earlier runs: on this subject if it has met it, else on any. */
  findEarlier(model: Model, account: Account): Tally[];
  attribution(): CostAttribution;
}

export function createCosts(home: string): Costs {
  const rows = new Map<string, CostRow>();
  let history: CostRow[] | undefined;
  return {
    rowOf({ spec: { label, id, backend } }, account) {
      const key = JSON.stringify([label, account.subject, account.step, account.configuration]);
      if (!rows.has(key))
        rows.set(key, { label, model_id: id, backend, ...account, estimate: null, actual: emptyTally() });
      return rows.get(key)!;
    },
    findEarlier({ spec }, { step, subject }) {
      history ??= listRunFolders(home).slice(0, RUNS_REMEMBERED).flatMap(readRows);
      const own = history.filter(
        (row) => row.model_id === spec.id && row.backend === spec.backend && row.step === step,
      );
      const onSubject = own.filter((row) => row.subject === subject);
      return (onSubject.length > 0 ? onSubject : own).map(({ actual }) => actual);
    },
    attribution: () => attributeCosts([...rows.values()]),
  };
}

function emptyTally(): Tally {
  return {
    cached: 0,
    replies: 0,
    errors: 0,
    requests: 0,
    retries: 0,
    tokens_in: 0,
    tokens_thought: 0,
    tokens_out: 0,
    usd: 0,
  };
}

export function recordBill(row: CostRow, { usage, costUsd, premiumRequests, answeredBy }: Bill): void {
  const tally = row.actual;
  tally.tokens_in += usage.tokensIn;
  tally.tokens_thought += usage.tokensThought;
  tally.tokens_out += usage.tokensOut;
  tally.usd = sumIfKnown([tally.usd, costUsd]);
  if (answeredBy !== undefined) row.answered_by = answeredBy;
  const { premium_requests: soFar = 0 } = tally;
  if (premiumRequests !== undefined) tally.premium_requests = sumIfKnown([soFar, premiumRequests]);
}

export function attributeCosts(rows: CostRow[]): CostAttribution {
  const estimates = rows.flatMap(({ estimate }) => estimate ?? []);
  const premium = totalPremium(rows);
  const isTypicalKnown = estimates.some(({ typical_usd }) => typical_usd !== undefined);
  return {
    version: costAttributionFormat.version,
    estimated_usd: rows.length > 0 && estimates.length === 0 ? null : sumRanges(estimates.map(({ usd }) => usd)),
    ...(isTypicalKnown && { typical_usd: sumIfKnown(estimates.map(({ typical_usd }) => typical_usd ?? null)) }),
    actual_usd: sumIfKnown(rows.map(({ actual }) => actual.usd)),
    ...(premium && { premium_requests: premium }),
    rows,
  };
}

/** The allowance is taken off once, for the whole command. */
function totalPremium(rows: readonly CostRow[]): CostAttribution['premium_requests'] {
  const premiums = rows.flatMap(({ estimate }): NonNullable<Estimate['premium']>[] =>
    estimate?.premium ? [estimate.premium] : [],
  );
  if (!premiums[0]) return undefined;
  const { allowance, usd_per_request } = premiums[0];
  const overage = (requests: number): number => Math.max(0, requests - allowance) * usd_per_request;
  const estimated = sumRanges(premiums.map(({ requests }) => requests));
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

function sumRanges(ranges: readonly (Range | null)[]): Range | null {
  return ranges.every((range) => range !== null) ? atBothEnds((end) => sum(ranges.map((range) => range[end]))) : null;
}

/** A missing or damaged file only makes an estimate wider, so it never stops a run. */
function readRows(folder: string): CostRow[] {
  const rows = unlessUnfit(() => costAttributionFormat.read(join(folder, ATTRIBUTION_FILE)).rows) ?? [];
  return rows.filter(({ actual }) => actual.replies > 0);
}

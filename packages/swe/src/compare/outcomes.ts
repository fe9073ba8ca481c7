// The one way in which outcomes on instances are counted and compared.
import { hasVerdict, isResolved, sumCosts } from '@swarph/base';
import { type Interval, type Pair, compareModels, exactInterval } from '@swarph/engine';
import type { Attempt } from '../solve/solve-report.ts';

export interface InstanceOutcome {
  /** Null is unsure: there is no verdict, and the system under test is not known to be the cause. */
  resolved: boolean | null;
  cost_usd: number | null;
}

export interface Side {
  label: string;
  /** By instance id. */
  outcomes: ReadonlyMap<string, InstanceOutcome>;
}

export interface Tally {
  /** The unsure ones too. */
  instances: number;
  resolved: number;
  unsure: number;
  /** Exact, at 95%, and wide enough for any outcome of the unsure instances. Null with no verdict. */
  interval: Interval | null;
  /** The spend on failures too. Null when unknown. */
  cost_usd: number | null;
  usd_per_resolve: number | null;
}

/** A negative difference means that a resolves more. */
export interface InstancePair extends Pair {
  /** Resolved by the one, and unresolved by the other. */
  only_a: string[];
  only_b: string[];
  /** Unsure in either. */
  unsure_ids: string[];
}

export interface OutcomeComparison {
  ids: string[];
  /** Each side's outcomes, in the order of `ids`. */
  rows: InstanceOutcome[][];
  pairs: InstancePair[];
}

const ABSENT: InstanceOutcome = { resolved: null, cost_usd: 0 };

export function outcomesOf(attempts: Iterable<Attempt>): Map<string, InstanceOutcome> {
  return new Map(
    [...attempts].map((attempt) => [
      attempt.instance_id,
      { resolved: hasVerdict(attempt) ? isResolved(attempt) : null, cost_usd: attempt.cost_usd },
    ]),
  );
}

export function tallyOf(outcomes: Iterable<InstanceOutcome>): Tally {
  const rows = [...outcomes];
  const instances = rows.length;
  const resolved = rows.filter((row) => row.resolved).length;
  const unsure = rows.filter((row) => row.resolved === null).length;
  const cost_usd = sumCosts(rows);
  const interval: Interval | null =
    unsure < instances ? [exactInterval(resolved, instances)[0], exactInterval(resolved + unsure, instances)[1]] : null;
  const usd_per_resolve = cost_usd !== null && resolved > 0 ? cost_usd / resolved : null;
  return { instances, resolved, unsure, interval, cost_usd, usd_per_resolve };
}

/** On every instance that any side has, or with `shared` on those that all have. One that a side lacks is unsure. */
export function alignOutcomes(sides: readonly Side[], { shared = false } = {}): Omit<OutcomeComparison, 'pairs'> {
  const all = [...new Set(sides.flatMap(({ outcomes }) => [...outcomes.keys()]))].sort();
  const ids = shared ? all.filter((id) => sides.every(({ outcomes }) => outcomes.has(id))) : all;
  return { ids, rows: sides.map(({ outcomes }) => ids.map((id) => outcomes.get(id) ?? ABSENT)) };
}

/** Outcomes as the engine takes them: with unsure instances counted as unresolved, and as resolved. */
export function distancesOf(outcomes: readonly InstanceOutcome[]): { distances: number[]; distancesIfRight: number[] } {
  return {
    distances: outcomes.map(({ resolved }) => Number(resolved !== true)),
    distancesIfRight: outcomes.map(({ resolved }) => Number(resolved === false)),
  };
}

export function compareOutcomes(sides: readonly Side[], options?: { shared?: boolean }): OutcomeComparison {
  const { ids, rows } = alignOutcomes(sides, options);
  const verdicts = rows.map((own) => own.map(({ resolved }) => resolved));
  // Two sides may share a label, so the engine knows each by its position.
  const models = rows.map((own, index) => ({ label: String(index), ...distancesOf(own) }));
  const items = ids.map((id) => ({ id }));
  const pairs = compareModels(items, models).pairs.map((pair): InstancePair => {
    const [first, second] = [Number(pair.a), Number(pair.b)];
    const [a, b] = [verdicts[first]!, verdicts[second]!];
    return {
      ...pair,
      a: sides[first]!.label,
      b: sides[second]!.label,
      only_a: ids.filter((_, at) => a[at] === true && b[at] === false),
      only_b: ids.filter((_, at) => b[at] === true && a[at] === false),
      unsure_ids: ids.filter((_, at) => a[at] === null || b[at] === null),
    };
  });
  return { ids, rows, pairs };
}

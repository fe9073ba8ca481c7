import { type Env, SwarphError, counted, groupBy, sum, sumCosts, swarphHome } from '@swarph/base';
import { type Interval, type Pair, compareModels, exactInterval, roundTo4 } from '@swarph/engine';
import { type InstanceOutcome, type Result, readOutcomes } from './read-outcomes.ts';

export interface ResultScore {
  label: string;
  file: string;
  /** Those with a verdict. */
  instances: number;
  resolved: number;
  /** Exact, at 95%. */
  interval: Interval | null;
  not_run: number;
  /** The spend on failures too. Null when unknown. */
  cost_usd: number | null;
  usd_per_resolve: number | null;
}

/** The most that a cascade could reach: a replay in which a perfect check hands over exactly the failures. */
export interface CascadeReplay {
  light: string;
  strong: string;
  resolved: number;
  /** Over the strong one's cost alone. */
  cost_ratio: number;
}

export interface ResultComparison {
  version: 1;
  ok: true;
  warnings: string[];
  /** Every figure covers the instances that have a verdict in all results. */
  instances: number;
  /** The best first. */
  results: ResultScore[];
  /** A negative difference means that a resolves more. */
  pairs: (Pair & { only_a: string[]; only_b: string[] })[];
  cascade_replays: CascadeReplay[];
}

/** Sets runs, grades, official summaries and per-instance files side by side. */
export async function compareResults(
  names: readonly string[],
  { env = process.env }: { env?: Env } = {},
): Promise<ResultComparison> {
  const home = await swarphHome(env);
  return compareOutcomes(withDistinctLabels(names.flatMap((name) => readOutcomes(name, home))));
}

function compareOutcomes(given: readonly Result[]): ResultComparison {
  if (given.length < 2) throw new SwarphError('name at least two results, or a run of two configurations.');
  const ids = [...given[0]!.outcomes.keys()].filter((id) => given.every(({ outcomes }) => outcomes.has(id))).sort();
  if (ids.length === 0)
    throw new SwarphError('no instance has a verdict in every result. Compare results on one dataset.');
  const results = given
    .map((result) => ({ ...result, outcomes: new Map(ids.map((id) => [id, result.outcomes.get(id)!])) }))
    .map((result) => ({ score: scoreResult(result), rows: [...result.outcomes.values()] }))
    .sort((a, b) => b.score.resolved - a.score.resolved);
  const rowsOf = new Map(results.map(({ score, rows }) => [score.label, rows]));
  const resolvedOnlyBy = (own: string, other: string): string[] =>
    ids.filter((_, index) => rowsOf.get(own)![index]!.resolved && !rowsOf.get(other)![index]!.resolved);
  const sides = [...rowsOf].map(([label, rows]) => ({
    label,
    distances: rows.map(({ resolved }) => Number(!resolved)),
  }));
  const { pairs } = compareModels(
    ids.map((id) => ({ id })),
    sides,
  );
  const warnings = given.flatMap(({ label, not_run, caveat }) => [
    ...(not_run > 0
      ? [
          `${label}: ${counted(not_run, 'instance')} got no verdict. The official leaderboard counts those as unresolved.`,
        ]
      : []),
    ...(caveat ? [`${label}: ${caveat}.`] : []),
  ]);
  const leftOut = new Set(given.flatMap(({ outcomes }) => [...outcomes.keys()])).size - ids.length;
  if (leftOut > 0) warnings.unshift(`${counted(leftOut, 'instance')} left out, for lack of a verdict in every result.`);
  return {
    version: 1,
    ok: true,
    warnings,
    instances: ids.length,
    results: results.map(({ score }) => score),
    pairs: pairs.map((pair) => ({
      ...pair,
      only_a: resolvedOnlyBy(pair.a, pair.b),
      only_b: resolvedOnlyBy(pair.b, pair.a),
    })),
    cascade_replays: results.flatMap((strong, rank) =>
      results.slice(rank + 1).flatMap((light) => replayCascade(light, strong)),
    ),
  };
}

export function scoreResult({ label, file, outcomes, not_run }: Result): ResultScore {
  const rows = [...outcomes.values()];
  const resolved = rows.filter((row) => row.resolved).length;
  const cost_usd = sumCosts(rows);
  const interval = rows.length > 0 ? exactInterval(resolved, rows.length) : null;
  return {
    label,
    file,
    instances: rows.length,
    resolved,
    interval,
    not_run,
    cost_usd,
    usd_per_resolve: cost_usd !== null && resolved > 0 ? cost_usd / resolved : null,
  };
}

type Scored = { score: ResultScore; rows: InstanceOutcome[] };

function replayCascade(light: Scored, strong: Scored): CascadeReplay[] {
  const [lightUsd, strongUsd] = [light.score.cost_usd, strong.score.cost_usd];
  const isCascade = [light, strong].some(({ score }) => score.label.includes(' → '));
  if (isCascade || lightUsd === null || strongUsd === null || lightUsd >= strongUsd) return [];
  const handedOver = strong.rows.filter((_, index) => !light.rows[index]!.resolved);
  const usd = lightUsd + sum(handedOver.map(({ cost_usd }) => cost_usd!));
  const resolved = light.score.resolved + handedOver.filter((row) => row.resolved).length;
  return [{ light: light.score.label, strong: strong.score.label, resolved, cost_ratio: roundTo4(usd / strongUsd) }];
}

function withDistinctLabels(results: readonly Result[]): Result[] {
  const sharing = groupBy(results, ({ label }) => label);
  return results.map((result) => {
    const twins = sharing.get(result.label)!;
    return twins.length > 1 ? { ...result, label: `${result.label} (${twins.indexOf(result) + 1})` } : result;
  });
}

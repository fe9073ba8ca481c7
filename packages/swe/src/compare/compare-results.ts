import { type OptionsOf, SwarphError, counted, groupBy, hostOptions, sum, swarphHome, z } from '@swarph/base';
import { roundTo4 } from '@swarph/engine';
import { type InstanceOutcome, type InstancePair, type Tally, compareOutcomes, tallyOf } from './outcomes.ts';
import { type Result, readOutcomes } from './read-outcomes.ts';

export const compareOptions = {
  /** Only the instances that every result was given. */
  shared: z.boolean(),
  env: hostOptions.env,
};

export type CompareOptions = OptionsOf<typeof compareOptions>;

export interface ResultScore extends Tally {
  label: string;
  file: string;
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
  version: 2;
  ok: true;
  warnings: string[];
  /** The total of every result, with its unsure instances. */
  instances: number;
  /** The best first. */
  results: ResultScore[];
  pairs: InstancePair[];
  cascade_replays: CascadeReplay[];
}

/** Sets runs, grades, official summaries and per-instance files side by side. */
export async function compareResults(
  names: readonly string[],
  { env = process.env, shared }: CompareOptions = {},
): Promise<ResultComparison> {
  const home = await swarphHome(env);
  const given = withDistinctLabels(names.flatMap((name) => readOutcomes(name, home)));
  if (given.length < 2) throw new SwarphError('name at least two results, or a run of two configurations.');
  const allIds = [...new Set(given.flatMap(({ outcomes }) => [...outcomes.keys()]))];
  const sharedIds = allIds.filter((id) => given.every(({ outcomes }) => outcomes.has(id)));
  if (sharedIds.length === 0) throw new SwarphError('no instance is in every result. Compare results on one dataset.');

  const resolvedBy = ({ outcomes }: Result): number =>
    (shared ? sharedIds : allIds).filter((id) => outcomes.get(id)?.resolved).length;
  const bestFirst = given.toSorted((a, b) => resolvedBy(b) - resolvedBy(a));
  const { ids, rows, pairs } = compareOutcomes(bestFirst, { shared });
  const results = bestFirst.map(({ label, file, isCascade }, rank): Scored => {
    return { score: { label, file, ...tallyOf(rows[rank]!) }, rows: rows[rank]!, isCascade };
  });

  const notShared = `${counted(allIds.length - sharedIds.length, 'instance')} not in every result`;
  const scope = shared
    ? `--shared leaves out ${notShared}.`
    : `The total has ${notShared}, as unsure where missing. --shared leaves them out.`;
  return {
    version: 2,
    ok: true,
    warnings: [
      ...(sharedIds.length < allIds.length ? [scope] : []),
      ...given.flatMap(({ label, caveat }) => (caveat ? `${label}: ${caveat}.` : [])),
    ],
    instances: ids.length,
    results: results.map(({ score }) => score),
    pairs,
    cascade_replays: results.flatMap((strong, rank) =>
      results.slice(rank + 1).flatMap((light) => replayCascade(light, strong)),
    ),
  };
}

interface Scored extends Pick<Result, 'isCascade'> {
  score: ResultScore;
  rows: InstanceOutcome[];
}

function replayCascade(light: Scored, strong: Scored): CascadeReplay[] {
  const [lightUsd, strongUsd] = [light.score.cost_usd, strong.score.cost_usd];
  // With unsure instances, neither the ceiling nor its cost is known.
  const isReplayable = [light, strong].every(({ isCascade, score }) => !isCascade && score.unsure === 0);
  if (!isReplayable || lightUsd === null || strongUsd === null || lightUsd >= strongUsd) return [];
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

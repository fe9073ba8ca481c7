import { groupBy } from '@swarph/base';
import { conditionsKey } from './cells.ts';
import type { Recommendation, Score } from './rubric.ts';

const trustedResolves = ({ resolved, suspect }: Score): number => resolved - suspect;

const judgedIdsOf = ({ instance_ids, unsure_ids }: Score): string[] =>
  instance_ids.filter((id) => !unsure_ids.includes(id));

/** In order of weight, and lower is better. */
const CRITERIA: [Recommendation['reason'], (score: Score) => number][] = [
  ['pass-rate', (score) => -trustedResolves(score)],
  ['cost', (score) => score.usd_per_resolve ?? Infinity],
  ['tool-calls', (score) => score.mean_tool_calls ?? Infinity],
];

export function recommendationsOf(scores: readonly Score[]): Recommendation[] {
  const withVerdicts = scores.filter((score) => judgedIdsOf(score).length > 0);
  return [...groupBy(withVerdicts, conditionsKey).values()].map((rivals) => {
    const { level, tests, knowledge } = rivals[0]!;
    const instances = new Set(rivals.flatMap(judgedIdsOf)).size;
    // A pass rate on fewer instances may be a pass rate on easier ones.
    const candidates = rivals.filter((score) => judgedIdsOf(score).length === instances);
    return { level, tests, knowledge, instances, ...choose(candidates) };
  });
}

function choose(candidates: readonly Score[]): Pick<Recommendation, 'configurations' | 'reason'> {
  if (candidates.length === 0) return { configurations: [], reason: 'no-candidate' };
  let best = candidates.filter((score) => trustedResolves(score) > 0);
  if (best.length === 0) return { configurations: [], reason: 'nothing-resolved' };
  const chosenBy = (reason: Recommendation['reason']) => ({
    configurations: best.map(({ configuration }) => configuration),
    reason,
  });
  if (candidates.length === 1) return chosenBy('only-candidate');
  for (const [reason, measure] of CRITERIA) {
    const lowest = Math.min(...best.map(measure));
    best = best.filter((score) => measure(score) === lowest);
    if (best.length === 1) return chosenBy(reason);
  }
  return chosenBy('tie');
}

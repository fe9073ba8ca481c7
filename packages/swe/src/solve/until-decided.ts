import { finishAll } from '@swarph/base';
import { type SequentialComparison, compareSequentially, criticalZ, planLooks } from '@swarph/engine';
import { distancesOf } from '../compare/outcomes.ts';
import { comparableCostsOf, rankingCostOf, recommend, sidesOf } from '../compare/recommend.ts';
import { type Solving, solveInstance } from './solve-instance.ts';
import type { Attempt, SolveReport } from './solve-report.ts';

/** Solves the instances look by look, drops each configuration once it is shown to be beaten, and stops once decided. */
export async function solveUntilDecided(
  solving: Solving,
  attempts: readonly Attempt[],
): Promise<Pick<SolveReport, 'stopping' | 'recommendation'>> {
  const {
    instances,
    configurations,
    options: { margin },
  } = solving;
  const looks = planLooks(instances.map((instance) => ({ id: instance.instance_id, instance })));
  const zByLabel = new Map<string, number>();
  let active = configurations;

  /** An attempt with no verdict stays in the total, and a decision must hold whichever way it would have gone. */
  function compare(): SequentialComparison {
    const sides = sidesOf(configurations, attempts);
    const rows = sides.map(({ outcomes }) => looks.flat().flatMap(({ id }) => outcomes.get(id) ?? []));
    const costs = comparableCostsOf(rows);
    const models = rows.map((own, index) => ({
      label: sides[index]!.label,
      ...distancesOf(own),
      cost: rankingCostOf(own, costs[index] ?? null),
    }));
    return compareSequentially(looks, models, margin);
  }

  for (const [index, look] of looks.entries()) {
    await finishAll(look.map(({ instance }) => solveInstance(solving, instance, active)));
    for (const { label } of active) zByLabel.set(label, criticalZ(index + 1, looks.length));
    const { remaining, isDecided } = compare();
    active = active.filter(({ label }) => remaining.includes(label));
    if (isDecided || solving.run.caller.stops.causes().length > 0) break;
  }
  const { isDecided, itemsNeeded, choice, pairs } = compare();
  const stopping = {
    decided: isDecided,
    instances_needed: itemsNeeded,
    attempts_in_full: instances.length * configurations.length,
    critical_z: Object.fromEntries(zByLabel),
    pairs,
  };
  if (margin === undefined || !choice) return { stopping };
  return { stopping, recommendation: recommend(sidesOf(configurations, attempts), margin, choice) };
}
